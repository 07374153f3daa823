// A game's tension: the first gauge fills the stage, and the others sit under it.

import { few, make, more, nameTag } from "./dom.js";

const D6 = { sides: 6, name: "", symbols: [] };
const MOST_CARDS = 3;
const MOST_MARKS = 10;

export function gaugesOf(view) {
  const pools = [...view.pools].sort((a, b) => !a.size - !b.size);
  const gauge = ({ name, size, faces }) => ({
    label: name,
    kind: "dice",
    value: size,
    danger: size <= 1,
    faces,
    free: true,
  });
  return [...structuredClone(view.gauges), ...pools.map(gauge)];
}

export function gaugeStage([first, ...rest]) {
  const isPool = first.kind === "dice";
  return {
    scene: "gauge",
    label: first.label,
    tone: first.danger ? "danger" : "",
    dice: isPool ? resting(first) : [],
    figure: isPool && !first.value ? ["Empty"] : valueOf(first),
    gauges: cards(rest),
  };
}

const resting = ({ value, faces }) =>
  Array.from({ length: value }, (_, i) => ({ die: D6, face: faces[i] ?? 0 }));

function valueOf({ kind, value, limit, text }) {
  if (kind === "word") return [text];
  if (kind !== "marks") return [String(value)];
  if (limit > MOST_MARKS) return [`${value}/${limit}`];
  const marks = Array.from({ length: limit }, (_, i) => make("i", i < value ? "filled" : ""));
  const row = make("span", "marks", ...marks);
  row.setAttribute("role", "img");
  row.setAttribute("aria-label", `${value} of ${limit}`);
  return [row];
}

export function cards(gauges) {
  const [shown, left] = few(gauges, MOST_CARDS);
  return [...shown.map(card), ...more(left, "more")];
}

function card(gauge) {
  const value = make("b", gauge.kind, ...valueOf(gauge));
  return make("li", gauge.danger ? "danger" : "", nameTag(gauge.label), value);
}
