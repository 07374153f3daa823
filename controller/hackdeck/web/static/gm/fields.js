// A control for each type of form field. Each gives its `node`, and `show(value)` to set it.

import { el, fill } from "../shared/dom.js";
import { capital, percent } from "../shared/words.js";
import { button, group } from "./widgets.js";

const LENGTHS = ["1 round", "30s", "1m", "5m", "10m", "1h"];
const SIGNED_LENGTHS = ["-1m", "-30s", "-1 round", "1 round", "30s", "1m"];
const LONG_TEXT = 60;
const ROOM_FOR_CHIPS = 22; // letters
const ROOM_IN_A_LABEL = 11; // letters in one word, when it stands beside its control
const ROOM_IN_A_SELECT = 14; // letters, when it stands beside its label

function box(entry, change, tag = "input", attributes = {}) {
  const node = el(tag, {
    "aria-label": entry.label,
    autocomplete: "off",
    oninput: () => change(node.value),
    ...attributes,
  });
  return { node, show: (value) => node.value !== value && (node.value = value) };
}

function text(entry, change) {
  const placeholder = entry.type === "name" && entry.unsaid !== null ? "Automatic" : "";
  const tag = entry.type === "text" && entry.high > LONG_TEXT ? "textarea" : "input";
  return { ...box(entry, change, tag, { placeholder }), wide: tag === "textarea" };
}

export function number(entry, change) {
  // The numeric keypad of some phones has no minus sign.
  const inputMode = entry.low < 0 ? "text" : "numeric";
  const { node, show } = box(entry, change, "input", { inputMode, onfocus: () => node.select() });
  const arrow = (sign, by, word) => {
    const move = () => {
      const now = parseInt(node.value, 10);
      const next = Number.isNaN(now) ? Math.max(0, by) : now + by;
      node.value = Math.min(entry.high, Math.max(entry.low, next));
      change(node.value);
    };
    return button(sign, move, "harmless", { "aria-label": `${word} ${entry.label}` });
  };
  return { node: el(".stepper", arrow("−", -1, "Lower"), node, arrow("+", 1, "Raise")), show };
}

/** Gives a text box with likely values beneath it to tap. */
function open(entry, change, usual = []) {
  const { node, show } = box(entry, change, "input", { autocapitalize: "off" });
  const offered = [...Object.entries(entry.options), ...usual.map((value) => [value, value])];
  const chips = offered.map(([value, label]) =>
    button(label, () => change((node.value = value)), "harmless"),
  );
  return { node: [node, el(".chips.scroll", chips)], show };
}

const length = (entry, change) => open(entry, change, entry.low < 0 ? SIGNED_LENGTHS : LENGTHS);

/** Gives buttons. `isOn` says which are pressed, and `after` gives the value after a tap. */
function toggles(entry, options, change, isOn, after) {
  let now;
  const chips = options.map(([value, label]) =>
    button(label, () => change(show(after(now, value))), "harmless"),
  );
  function show(value) {
    now = value;
    chips.forEach((chip, at) => chip.setAttribute("aria-pressed", isOn(now, options[at][0])));
    return now;
  }
  return { node: el(".chips", group(entry.label), chips), chips, show };
}

const oneOf = (entry, options, change) =>
  toggles(entry, options, change, Object.is, (_, value) => value);

function choice(entry, change) {
  const options = Object.entries(entry.options);
  if (entry.value === "" && !("" in entry.options)) options.unshift(["", "–"]);
  const letters = options.map(([, label]) => label).join("").length;
  if (options.length <= 3 && letters <= ROOM_FOR_CHIPS) return oneOf(entry, options, change);
  const select = box(entry, change, "select");
  select.node.append(...options.map(([value, label]) => el("option", { value }, label)));
  return { ...select, wide: options.some(([, label]) => label.length > ROOM_IN_A_SELECT) };
}

function several(entry, change) {
  const listed = (now) => now.split(",").filter((value) => value in entry.options);
  const isOn = (now, value) => listed(now).includes(value);
  const after = (now, value) =>
    String(isOn(now, value) ? listed(now).filter((one) => one !== value) : [...listed(now), value]);
  return { ...toggles(entry, Object.entries(entry.options), change, isOn, after), wide: true };
}

/** Shows an action's first choice as rows, each with its odds or the rule against it. */
function lead(entry, change) {
  const options = Object.entries(entry.options);
  const { node, chips, show } = oneOf(entry, options, change);
  node.className = "list lead";
  const showVerdicts = (picks) =>
    options.forEach(([value], at) => {
      const { label, refusal, chance } = picks[value];
      const words = JSON.stringify(picks[value]);
      if (chips[at].dataset.verdict === words) return;
      // Refused rows go last only the first time, so that no row moves under a finger.
      if (!chips[at].dataset.verdict && refusal) node.append(chips[at]);
      chips[at].dataset.verdict = words;
      chips[at].className = refusal ? "harmless item refused" : "harmless item";
      fill(chips[at], el("span", label, refusal && el("small", capital(refusal))));
      chips[at].append(el("b", percent(chance)));
    });
  return { node, show, showVerdicts, wide: true };
}

const CONTROLS = { number, several, open, choice, flag: choice, span: length, seconds: length };

export function labelled(entry, control) {
  const wide = control.wide || entry.label.split(" ").some((word) => word.length > ROOM_IN_A_LABEL);
  const row = el(`.field.${wide ? "wide" : ""}`, el("span", entry.label), control.node);
  row.dataset.name = entry.name;
  return { ...control, node: row };
}

export const field = (entry, change, leads) =>
  labelled(entry, (leads ? lead : (CONTROLS[entry.type] ?? text))(entry, change));
