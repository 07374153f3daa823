// Draws gauges and pools. The first fills the content area, and the others are small cards.

import { el } from "../shared/dom.js";
import { few, more, nameTag } from "./fit.js";

const D6 = { sides: 6, name: "", symbols: [] };
const MOST_CARDS = 3;
const MOST_MARKS = 10;

export function gaugesOf(/** @type {View} */ view) {
  const pools = [...view.pools].sort((a, b) => Number(!a.size) - Number(!b.size));
  return [...structuredClone(view.gauges), ...pools.map(poolGauge)];
}

/** @type {(pool: Pool) => Gauge & { standalone: true }} */
function poolGauge({ name, size, faces }) {
  return { label: name, kind: "dice", value: size, danger: size <= 1, faces, standalone: true };
}

export function gaugeContent(/** @type {Gauge[]} */ [first, ...rest]) {
  const isPool = first.kind === "dice";
  return {
    layout: "gauge",
    label: first.label,
    tone: first.danger ? "danger" : "",
    dice: isPool ? resting(first) : [],
    figure: isPool && !first.value ? ["Empty"] : valueOf(first),
    gauges: cards(rest),
  };
}

const resting = ({ value, faces }) =>
  Array.from({ length: value }, (_, i) => ({ die: D6, face: faces[i] ?? 0 }));

function valueOf(/** @type {Gauge} */ { kind, value, limit, text }) {
  if (kind === "word") return [text];
  if (kind !== "marks") return [String(value)];
  if (limit > MOST_MARKS) return [`${value}/${limit}`];
  const marks = Array.from({ length: limit }, (_, i) => el(i < value ? "i.filled" : "i"));
  return [el("span.marks", { role: "img", "aria-label": `${value} of ${limit}` }, marks)];
}

export function cards(gauges) {
  const [shown, left] = few(gauges, MOST_CARDS);
  return [...shown.map(card), ...more(left, "more")];
}

function card(/** @type {Gauge} */ gauge) {
  const value = el(`b.${gauge.kind}`, ...valueOf(gauge));
  return el(gauge.danger ? "li.danger" : "li", nameTag(gauge.label), value);
}
