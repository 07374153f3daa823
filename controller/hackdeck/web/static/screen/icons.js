// Small pictures that stand beside words.

import { drawing } from "../shared/symbols.js";

const ICONS = {
  file: "M3 0h11l7 7v17H3ZM7 11v2.2h10V11ZM7 16v2.2h10V16Z",
  players:
    "M8 3a4 4 0 1 0 0 8a4 4 0 1 0 0-8ZM0 22v-4l4-5h8l4 5v4Z" +
    "M18 5a3.2 3.2 0 1 0 0 6.4a3.2 3.2 0 1 0 0-6.4ZM15 13h6l3 4v5h-6v-5Z",
  repeat: "M12 1a11 11 0 1 0 11 12h-3.6A7.4 7.4 0 1 1 17 6.6L14 10h9V1l-3.4 3.1A11 11 0 0 0 12 1Z",
  game: "M1 3l9 9-9 9ZM10 3l9 9-9 9ZM19.5 3H23v18h-3.5Z",
  both: "M3 0h18v5l-6 7 6 7v5H3v-5l6-7-6-7ZM7 3v1.5l5 5.5 5-5.5V3Z",
};

export function icon(name) {
  const svg = drawing(ICONS[name]);
  svg.setAttribute("aria-hidden", "true");
  return svg;
}
