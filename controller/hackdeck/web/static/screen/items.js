// Keeps the trackers and checks as the table last saw them, and draws their row of cards.

import { byId, el } from "../shared/dom.js";
import { percent } from "../shared/words.js";
import { few, fitPage, more, nameTag } from "./fit.js";
import { gaugeTone, valueOf } from "./gauges.js";
import { cardCanvas } from "./pictures/at-rest.js";

const MOST_CARDS = 6;
const CHANCE_OF = {
  check: "to pass",
  pool: "to empty next tick",
  usage: "to be spent next tick",
  tension: "of trouble next tick",
};

let items = /** @type {ItemView[]} */ ([]);
let large = ""; // the name of the one that is in the content area
let hasGauges = false; // whether a game's gauge has the content area between events
let drawn = "";

export const allItems = () => items;
export const itemNamed = (name) => items.find(({ gauge }) => gauge.label === name);

/** Takes a view's items, as they were before the events in `pending`. */
export function setItems(/** @type {View} */ view, /** @type {GameEvent[]} */ pending) {
  [items, hasGauges] = [view.items, view.gauges.length > 0];
  for (const { before } of [...pending].reverse()) if (before) replaceGauge(before);
  draw();
}

export function changeItem(/** @type {Gauge} */ gauge) {
  replaceGauge(gauge);
  draw();
}

/** An event's gauge does not say whether it is in danger, and makes the old chance wrong. */
function replaceGauge(/** @type {Gauge} */ gauge) {
  const old = itemNamed(gauge.label);
  const changed = { ...old, gauge: { ...gauge, danger: old?.gauge.danger }, chance: null };
  items = items.map((item) => (item === old ? changed : item));
}

export function markLarge(name) {
  large = name;
  draw();
}

/** Gives the item that an event ticks, tries or enters. */
export const itemOf = (/** @type {GameEvent} */ { item }, among = items) =>
  among.find((/** @type {ItemView} */ { gauge }) => gauge.label === item);

/** Gives a check's "DC" or "At most" and its number, or else a tracker's value. */
export function itemValue(/** @type {ItemView} */ { verb, gauge, standing }, ofGauge = valueOf) {
  return verb === "check" ? difficulty(standing) : ofGauge(gauge);
}

/** Gives words such as "DC 15", with all but the number in small type. */
export function difficulty(words) {
  const space = words.lastIndexOf(" ") + 1;
  return [el("small", words.slice(0, space)), words.slice(space)];
}

const odds = (chance) => percent(chance, "<1%", ">99%");

export function captionOf(/** @type {ItemView} */ item) {
  const chance = item.chance !== null && `${odds(item.chance)} ${CHANCE_OF[item.verb]}`;
  return [item.paused && "Paused", item.about, chance].filter(Boolean).join(" · ");
}

function draw() {
  const listed = hasGauges || items.some(({ gauge }) => gauge.label !== large) ? items : [];
  const [shown, left] = few(listed, MOST_CARDS);
  if (drawn === (drawn = JSON.stringify([shown, left, large]))) return;
  byId("items").replaceChildren(...shown.map(card), ...more(left, "more"));
  fitPage();
}

function card(/** @type {ItemView} */ item) {
  const { gauge, paused } = item;
  const value = el(`b.${gauge.kind}`, { "data-sides": gauge.sides }, itemValue(item));
  const state = el("span.state", paused ? "Paused" : odds(item.chance));
  const marks = { "data-tone": gaugeTone(gauge), "aria-current": String(gauge.label === large) };
  const parts = [cardCanvas(item), nameTag(gauge.label), value, state];
  return el(paused ? "li.paused" : "li", marks, parts);
}
