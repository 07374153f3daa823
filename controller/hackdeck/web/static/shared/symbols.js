// The six symbols of narrative dice. Each has a shape of its own, so none relies on colour.

const RING = "M12 0a12 12 0 1 0 0 24a12 12 0 1 0 0-24ZM12 2a10 10 0 1 1 0 20a10 10 0 1 1 0-20Z";

/** SVG path data on a 24 by 24 square, to be filled even-odd. */
export const SYMBOLS = {
  success: "M12 0l3.4 8.6L24 12l-8.6 3.4L12 24l-3.4-8.6L0 12l8.6-3.4Z",
  advantage: "M12 2l11 19h-6.5L12 13l-4.5 8H1Z",
  triumph: `${RING}M12 3l2.4 6.6L21 12l-6.6 2.4L12 21l-2.4-6.6L3 12l6.6-2.4Z`,
  failure: "M5.5 1.5 12 8l6.5-6.5 4 4L16 12l6.5 6.5-4 4L12 16l-6.5 6.5-4-4L8 12 1.5 5.5Z",
  threat: "M0 2h24L12 23ZM8 6.5l4 7 4-7Z",
  despair: `${RING}M8 5.5l4 4 4-4L18.5 8l-4 4 4 4-2.5 2.5-4-4-4 4L5.5 16l4-4-4-4Z`,
};

const SVG = "http://www.w3.org/2000/svg";

/** Gives an `<svg class="symbol">` of path data like that above, in the text's colour. */
export function drawing(/** @type {string} */ data) {
  const svg = document.createElementNS(SVG, "svg");
  const path = svg.appendChild(document.createElementNS(SVG, "path"));
  const attributes = { class: "symbol", viewBox: "0 0 24 24", width: "1em", height: "1em" };
  for (const [key, value] of Object.entries(attributes)) svg.setAttribute(key, value);
  path.setAttribute("fill", "currentColor");
  path.setAttribute("fill-rule", "evenodd");
  path.setAttribute("d", data);
  return svg;
}

export function symbol(name) {
  const svg = drawing(SYMBOLS[name]);
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", name);
  return svg;
}
