// The console's small building blocks, and redrawing that keeps the focus.

import { el, fill } from "../shared/dom.js";

export const button = (label, onclick, classes = "", attributes = {}) =>
  el(`button.${classes}`, { type: "button", onclick, ...attributes }, label);

const drawn = new WeakMap();

/** Refills `node` only if `data` has changed, so that focus and a finger on it are not lost. */
export function draw(node, data, make) {
  const json = JSON.stringify(data);
  if (drawn.get(node) === json) return;
  drawn.set(node, json);
  fill(node, make());
}

const unfolded = new Set();

/** Gives a `<details>` that stays as the GM left it when it is drawn again. */
export function fold(id, summary, ...children) {
  const ontoggle = ({ target }) => unfolded[target.open ? "add" : "delete"](id);
  return el("details", { open: unfolded.has(id), ontoggle }, el("summary", summary), children);
}

export const textBox = (label, value) =>
  el("input", { "aria-label": label, autocomplete: "off", value });

/** Gives a hidden input that calls `use` with a file, even one that was chosen the last time. */
export function filePicker(use) {
  const picker = el("input", { type: "file", hidden: true });
  picker.onchange = () => {
    const [file] = picker.files;
    picker.value = "";
    if (file) use(file);
  };
  return picker;
}

export const card = ({ name, about, value, body = null, buttons }) =>
  el(
    ".card",
    group(name),
    el(".headline", el("h2", name, el("small", about)), value),
    body,
    el(".row.small", buttons),
  );

/** Gives the attributes that name a group of controls for a screen reader. */
export const group = (label) => ({ role: "group", "aria-label": label });
export const secretTag = (word = "Secret") => el("span.tag", word);
