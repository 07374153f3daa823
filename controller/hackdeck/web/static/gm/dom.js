// Building elements. A string child is always a text node, never markup.

export const byId = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** `el("p.note", {role: "alert"}, "words")`. The attributes may be left out. */
export function el(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = document.createElement(tag || "div");
  if (classes.length) node.classList.add(...classes.filter(Boolean));
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.includes("-")) node.setAttribute(name, value);
    else node[name] = value;
  }
  node.append(...present(children));
  return node;
}

export const fill = (node, ...children) => node.replaceChildren(...present(children));

export const button = (label, onclick, classes = "", attributes = {}) =>
  el(`button.${classes}`, { type: "button", onclick, ...attributes }, label);

const drawn = new WeakMap();

/** Refills `node` only if `data` has changed, so that focus and a finger on it are not lost. */
export function draw(node, data, make) {
  const key = JSON.stringify(data);
  if (drawn.get(node) === key) return;
  drawn.set(node, key);
  fill(node, make());
}

const unfolded = new Set();

/** A `<details>` that stays as the GM left it when it is drawn again. */
export function fold(key, summary, ...children) {
  const ontoggle = ({ target }) => unfolded[target.open ? "add" : "delete"](key);
  return el("details", { open: unfolded.has(key), ontoggle }, el("summary", summary), children);
}

/** Never 0% or 100% for what is only nearly so. */
export function percent(chance) {
  if (chance === null) return "";
  const [least, most] = [chance > 0 ? 1 : 0, chance > 1 - 1e-9 ? 100 : 99];
  return `${Math.min(Math.max(Math.round(chance * 100), least), most)}%`;
}

export const capital = (words) => words.charAt(0).toUpperCase() + words.slice(1);

export const count = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

export const secretTag = (word = "Secret") => el("span.tag", word);
