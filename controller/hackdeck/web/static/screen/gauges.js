// Draws a gauge large, and a game's lesser gauges as small cards beside it.

import { el } from "../shared/dom.js";
import { few, more, nameTag } from "./fit.js";
import { pictureOf } from "./pictures/at-rest.js";

const MOST_CARDS = 3;
const MOST_MARKS = 10;

export const gaugesOf = (/** @type {View} */ view) => view.gauges.map((gauge) => ({ ...gauge }));

export function gaugeContent(/** @type {Gauge[]} */ [first, ...rest]) {
  return {
    layout: "gauge",
    label: first.label,
    tone: gaugeTone(first),
    picture: pictureOf({ gauge: first }),
    figure: figureOf(first),
    gauges: cards(rest),
  };
}

export const gaugeTone = (/** @type {Gauge} */ { danger, text }) =>
  danger ? "danger" : text === "OPEN" ? "good" : "";

/** Gives a gauge's value for large type. */
export function figureOf(/** @type {Gauge} */ gauge) {
  return gauge.kind === "dice" && !gauge.value ? ["Empty"] : valueOf(gauge);
}

export function valueOf(/** @type {Gauge} */ { kind, value, limit, text }) {
  if (kind === "word" || (kind === "code" && text)) return [text];
  if (kind === "usage") return value ? [el("span.small", "d"), String(value)] : ["Spent"];
  if (kind === "code") return [String(value), el("small", value === 1 ? " try" : " tries")];
  if (kind === "clock" || kind === "tension") return [String(value), el("span.small", `/${limit}`)];
  if (kind !== "marks") return [String(value)];
  if (limit > MOST_MARKS) return [`${value}/${limit}`];
  const marks = Array.from({ length: limit }, (_, i) => el(i < value ? "i.filled" : "i"));
  return [el("span.marks", { role: "img", "aria-label": `${value} of ${limit}` }, marks)];
}

export function cards(gauges, most = MOST_CARDS) {
  const [shown, left] = few(gauges, most);
  return [...shown.map(card), ...more(left, "more")];
}

/** Gives a card for the main gauge too, while something else has its place. */
export const allCards = (gauges) => cards(gauges, MOST_CARDS + 1);

function card(/** @type {Gauge} */ gauge) {
  const value = el(`b.${gauge.kind}`, { "data-sides": gauge.sides }, ...valueOf(gauge));
  return el(gauge.danger ? "li.danger" : "li", nameTag(gauge.label), value);
}
