// The panel that answers the deck's question: real dice by face or by called result, or a choice.

import { el } from "../shared/dom.js";
import { symbol } from "../shared/symbols.js";
import { capital } from "../shared/words.js";
import { act, deck, sending, tapFace } from "./deck.js";
import { labelled, number } from "./fields.js";
import { button, draw } from "./widgets.js";

const MOST_FACES = 20;
const [heading, tray, pad, foot] = [el(".asked"), el(".tray"), el(".pad"), el(".row.small")];
const panel = el(".asking", heading, tray, pad, foot);
let calling = false;

const dieName = ({ name, sides }) => (name ? `${capital(name)} die` : `d${sides}`);
const symbolsOn = (/** @type {Die} */ die, face) => die.symbols[face - 1];
const faceName = (/** @type {Die} */ die, face) =>
  die.symbols.length ? symbolsOn(die, face).join(" and ") || "blank" : String(face);
const faceOf = (die, face) => (die.symbols.length ? symbolsOn(die, face).map(symbol) : face);

/** The parts are redrawn separately, so a change to a timer does not wipe a half-typed call. */
export function askingPanel(/** @type {ConsoleState} */ state) {
  const { why, wanted, entered, calls } = state.asking;
  const { question, options } = state.gm;
  const next = wanted[0];
  const byCall = next && calls.length > 0 && (calling || next.sides > MOST_FACES);
  const toggle = () => ((calling = !calling), askingPanel(deck.state));
  draw(heading, [why, next, byCall, calls], () => [
    el("div", el("h2", why), next && !byCall && el("small", `${dieName(next)}: tap its face`)),
    next?.sides <= MOST_FACES &&
      calls.length > 0 &&
      button(byCall ? "Tap faces" : "Call it", toggle, "harmless"),
  ]);
  draw(tray, [entered, wanted], () => [entered.map(fallen), wanted.map(awaited)]);
  if (byCall) draw(pad, [why, calls, question], () => callPad(calls, (args) => act("roll", args)));
  else if (next?.sides > MOST_FACES) draw(pad, [why, wanted, question], () => typedFace(next));
  else draw(pad, [next, options], () => (next ? facePad(next) : choicePad(options)));
  draw(foot, Boolean(next), () => [
    button("Abandon", sending("undo")),
    button("Rub out", sending("roll", {}, "back")),
    next && button("Deck rolls the rest", sending("roll", {}, "rest"), "grow"),
  ]);
  tray.querySelector(".next")?.scrollIntoView({ block: "nearest" });
  return panel;
}

const slot = (die, classes, label, ...inside) =>
  el(`span.die.${classes}`, { "data-die": die.name, role: "img", "aria-label": label }, inside);

const fallen = (/** @type {ShownDie} */ { die, face }) =>
  slot(die, "fallen", faceName(die, face), faceOf(die, face));

const awaited = (die, at) => slot(die, at ? "" : "next", dieName(die), `d${die.sides}`);

/** Gives one button for each different face. */
function facePad(/** @type {Die} */ die) {
  const faces = Array.from({ length: die.sides }, (_, at) => at + 1);
  const different = new Map(faces.map((face) => [faceName(die, face), face]));
  const buttons = [...different].map(([name, face]) =>
    button(
      [el("span", faceOf(die, face)), die.symbols.length > 0 && el("small", shortName(die, face))],
      () => tapFace(face),
      "face",
      { "aria-label": name, "data-die": die.name },
    ),
  );
  return el(`.faces.across-${buttons.length > 12 ? 5 : buttons.length > 6 ? 4 : 3}`, buttons);
}

function shortName(die, face) {
  const [first = "blank", second] = symbolsOn(die, face);
  return first === second ? `2 ${first}` : second ? "both" : first;
}

/** The form for a called result starts empty, so that nothing is entered that nobody called. */
function callPad(calls, send) {
  const values = {};
  const enter = el("button.main", { disabled: true }, "Enter");
  const rows = calls.map((call) => {
    const change = (value) => {
      if (value.trim()) values[call.name] = value;
      else delete values[call.name];
      enter.disabled = !(calls[0].name in values);
    };
    return labelled(call, number(call, change)).node;
  });
  const onsubmit = (event) => (event.preventDefault(), send(values));
  return el("form.fields", { onsubmit }, rows, enter);
}

const typedFace = ({ sides }) =>
  callPad([{ name: "face", label: "Face", low: 1, high: sides }], ({ face }) =>
    act("roll", {}, [face]),
  );

function choicePad(options) {
  const choice = ([value, label]) => button(label, sending("choose", {}, value));
  return el(".list", Object.entries(options).map(choice));
}
