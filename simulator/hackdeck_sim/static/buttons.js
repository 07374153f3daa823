// The five buttons. Each is down while any key or finger holds it.

import { byId, findAll } from "./shared/dom.js";

const buttons = findAll("#deck button");
const ACTIVATING = ["Enter", "Space"];
const TAKE_BACK_MS = 2500; // the deck needs two seconds

export const dropFocus = () => /** @type {HTMLElement} */ (document.activeElement).blur();

export function watchButtons(moved) {
  const holders = new Map(); // a key's code or a pointer's number, and its button

  function update(button) {
    const down = [...holders.values()].includes(button);
    if (down === button.classList.contains("held")) return;
    button.classList.toggle("held", down);
    moved(button.id, down);
  }

  function hold(holder, button) {
    holders.set(holder, button);
    update(button);
  }

  function letGo(holder) {
    const button = holders.get(holder);
    if (holders.delete(holder)) update(button);
  }

  const letAllGo = () => [...holders.keys()].forEach(letGo);

  for (const button of buttons) {
    button.onpointerdown = (event) => {
      if (event.button) return;
      event.preventDefault();
      dropFocus();
      button.setPointerCapture(event.pointerId);
      hold(event.pointerId, button);
    };
    button.oncontextmenu = button.onmousedown = (event) => event.preventDefault();
    button.onlostpointercapture = button.onpointerup = ({ pointerId }) => letGo(pointerId);
    // A screen reader sends a click alone.
    button.onclick = (/** @type {PointerEvent} */ { detail, pointerType }) => {
      if (detail || pointerType) return;
      hold("click", button);
      letGo("click");
    };
  }
  // A mouse cannot hold two buttons, so this one holds them for it.
  byId("take-back").onclick = () => {
    const pair = ["up", "down"];
    if (pair.some((id) => holders.has(id))) return;
    for (const id of pair) hold(id, byId(id));
    setTimeout(() => pair.forEach(letGo), TAKE_BACK_MS);
  };
  addEventListener("keydown", (event) => {
    const button = buttonFor(event);
    if (!button) return;
    event.preventDefault();
    if (!event.repeat) hold(event.code, button);
  });
  addEventListener("keyup", (event) => {
    if (holders.has(event.code)) event.preventDefault();
    letGo(event.code);
  });
  addEventListener("blur", letAllGo);
  document.addEventListener("visibilitychange", letAllGo);
}

function buttonFor({ key, target, altKey, ctrlKey, metaKey }) {
  const name = key === " " ? "Space" : key;
  if (altKey || ctrlKey || metaKey || target.id === "line") return null;
  if (ACTIVATING.includes(name) && target !== document.body)
    return buttons.find((b) => b === target);
  return buttons.find((button) => button.dataset.keys.split(" ").includes(name));
}
