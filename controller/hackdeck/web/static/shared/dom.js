// Finding and building elements. A string child always becomes text, never markup.

export const byId = (id) => document.getElementById(id);
export const findAll = (selector) =>
  /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** Builds an element, as in `el("p.note", {role: "alert"}, "words")`. Attributes are optional. */
export function el(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = document.createElement(tag || "div");
  if (classes.length) node.classList.add(...classes.filter(Boolean));
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    // Chromium has no `role` property before 103.
    if (name.includes("-") || name === "role") node.setAttribute(name, value);
    else node[name] = value;
  }
  node.append(...present(children));
  return node;
}

export const paragraph = (text) => el("p", text);
export const fill = (node, ...children) => node.replaceChildren(...present(children));
