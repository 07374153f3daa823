// The virtual Pixels dice. The simulator picks each face, and the deck hears it as from a real die.

import { send } from "./input.js";
import { byId, el } from "./shared/dom.js";

let dice = [];

const throwDice = (some) => send({ do: "throw", dice: some.map((die) => die.number) });

export function showPixels(newDice) {
  dice = newDice;
  const tray = byId("tray");
  if (!tray.children.length) tray.append(...dice.map(buttonFor));
  dice.forEach((die, place) => {
    const button = tray.children[place];
    const face = die.kind === "d00" && !die.face ? "00" : String(die.face);
    button.classList.toggle("asleep", !die.awake);
    button.classList.toggle("rolling", die.rolling);
    button.firstElementChild.textContent = die.awake && !die.rolling ? face : "·";
  });
  /** @type {HTMLInputElement} */ (byId("low")).checked = dice.some((die) => die.low);
}

function buttonFor(die) {
  const attributes = { type: "button", title: `Throw Pixel${die.number}`, onclick: () => throwDice([die]) };
  return el("button", attributes, el("b"), el("small", die.kind));
}

byId("throw").onclick = () => throwDice(dice.filter((die) => die.kind === "d6"));
byId("put-away").onclick = () => send({ do: "put-away" });
byId("low").onchange = () => send({ do: "battery", low: !dice.some((die) => die.low) });
