// Answering a line that waits: real dice by face or by a called result, or a choice.

import { symbol } from "../shared/symbols.js";
import { act, deck, doing, tapFace } from "./deck.js";
import { button, capital, draw, el } from "./dom.js";
import { labelled, number } from "./fields.js";

const MOST_KEYS = 20;
const [heading, tray, pad, foot] = [el(".asked"), el(".tray"), el(".pad"), el(".row.small")];
const panel = el(".asking", heading, tray, pad, foot);
let calling = false;

const dieName = (die) => (die.name ? `${capital(die.name)} die` : `d${die.sides}`);
const symbolsOn = (die, face) => die.symbols[face - 1];
const faceName = (die, face) =>
  die.symbols.length ? symbolsOn(die, face).join(" and ") || "blank" : String(face);
const faceOf = (die, face) => (die.symbols.length ? symbolsOn(die, face).map(symbol) : face);

/** Its parts are redrawn one by one, so a call being typed outlasts a change to a timer. */
export function askingPanel(state) {
  const { why, wanted, entered, calls, options } = state.asking;
  const { question } = state.gm;
  const next = wanted[0];
  const byCall = next && calls.length > 0 && (calling || next.sides > MOST_KEYS);
  const turn = () => ((calling = !calling), askingPanel(deck.state));
  draw(heading, [why, next, byCall, calls], () => [
    el("div", el("h2", why), next && !byCall && el("small", `${dieName(next)}: tap its face`)),
    next?.sides <= MOST_KEYS &&
      calls.length > 0 &&
      button(byCall ? "Tap faces" : "Call it", turn, "free"),
  ]);
  draw(tray, [entered, wanted], () => [entered.map(fallen), wanted.map(awaited)]);
  if (byCall) draw(pad, [why, calls, question], () => callPad(calls, (values) => act("roll", values)));
  else if (next?.sides > MOST_KEYS) draw(pad, [why, wanted, question], () => typedFace(next));
  else draw(pad, [next, options], () => (next ? facePad(next) : choicePad(options)));
  draw(foot, Boolean(next), () => [
    button("Abandon", doing("undo")),
    button("Rub out", doing("roll", {}, "back")),
    next && button("Deck rolls the rest", doing("roll", {}, "rest"), "grow"),
  ]);
  tray.querySelector(".next")?.scrollIntoView({ block: "nearest" });
  return panel;
}

const slot = (die, classes, label, ...inside) =>
  el(`span.die.${classes}`, { "data-die": die.name, role: "img", "aria-label": label }, inside);

const fallen = ({ die, face }) => slot(die, "fallen", faceName(die, face), faceOf(die, face));

const awaited = (die, at) => slot(die, at ? "" : "next", dieName(die), `d${die.sides}`);

/** One key for each different face. */
function facePad(die) {
  const faces = Array.from({ length: die.sides }, (_, at) => at + 1);
  const different = new Map(faces.map((face) => [faceName(die, face), face]));
  const keys = [...different].map(([name, face]) =>
    button(
      [el("span", faceOf(die, face)), die.symbols.length > 0 && el("small", shortName(die, face))],
      () => tapFace(face),
      "face",
      { "aria-label": name, "data-die": die.name },
    ),
  );
  return el(`.keys.across-${keys.length > 12 ? 5 : keys.length > 6 ? 4 : 3}`, keys);
}

function shortName(die, face) {
  const [first = "blank", second] = symbolsOn(die, face);
  return first === second ? `2 ${first}` : second ? "both" : first;
}

/** It starts empty, so that nothing is entered that nobody called. */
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
  const choices = Object.entries(options);
  return el(
    ".list",
    choices.map(([value, label]) => button(label, doing("choose", {}, value))),
  );
}
