// Chooses the item that the room looks at when no game has a gauge to show, and draws it large.

import { figureOf, gaugeTone } from "./gauges.js";
import { allItems, captionOf, itemNamed, itemOf, itemValue } from "./items.js";
import { pictureOf } from "./pictures/at-rest.js";

let played = ""; // the name of the item that was played last

/**
 * A move's first tracker counts before any that follow from it, and before a check. A finished
 * tracker gives way when something is unveiled.
 */
export function notePlayed(/** @type {View} */ { beats, items }) {
  for (const { events } of beats) {
    const named = events.map((event) => itemOf(event, items)).filter(Boolean);
    const item = named.find(({ verb }) => verb !== "check") ?? named[0];
    played = item?.gauge.label ?? played;
    const isFinished = items.some(({ gauge, finished }) => finished && gauge.label === played);
    if (isFinished && events.some(({ cue }) => cue === "unveil")) played = "";
  }
}

export const mainItem = () => itemNamed(played) ?? allItems()[0];

export function itemContent(/** @type {ItemView} */ item) {
  return {
    layout: "gauge",
    label: item.gauge.label,
    item: item.gauge.label,
    tone: gaugeTone(item.gauge),
    picture: pictureOf(item),
    figure: itemValue(item, figureOf),
    caption: captionOf(item),
  };
}
