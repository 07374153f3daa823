// Chooses the picture of a gauge or an item at rest, large or for a card.

import { el } from "../../shared/dom.js";
import { clockPicture } from "./clock.js";
import { dicePicture, dieOf } from "./dice.js";
import { lockPicture } from "./lock.js";
import { DIM, at, middle, stroke, trace, traceCircle, tracePolygon } from "./paint.js";
import { tensionPicture } from "./tension.js";
import { paintSpent, usagePicture } from "./usage.js";

const CARD_PIXELS = 256;

const PICTURES = {
  dice: ({ value, faces, sides }) =>
    dicePicture(Array.from({ length: value }, (_, i) => ({ die: dieOf(sides), face: faces[i] }))),
  clock: clockPicture,
  usage: usagePicture,
  tension: tensionPicture,
  code: lockPicture,
};

// A hidden value has a broken outline, which says what kind of thing it is and nothing more.
const OUTLINES = {
  clock: (ctx) => traceCircle(ctx, 0.85),
  pool: (ctx) => tracePolygon(ctx, 4, 1, 0.125),
  usage: (ctx) => tracePolygon(ctx, 6, 0.9),
  tension: (ctx) =>
    trace(ctx, [[-0.9, -0.6], [-0.7, 0.5], [-0.5, 0.7], [0.5, 0.7], [0.7, 0.5], [0.9, -0.6]]),
  timer: (ctx) => trace(ctx, [[-0.6, -0.8], [0.6, -0.8], [-0.6, 0.8], [0.6, 0.8], [-0.6, -0.8]]),
};

const centred = (label, paint) => ({
  phase: "rest",
  label,
  paint: (ctx, width, height) => at(ctx, middle(width, height), () => paint(ctx)),
});

/** Gives the dice in a check's roll, such as "2d6+1d4-1". */
const diceIn = (roll) =>
  [...roll.matchAll(/(\d*)d(\d+)/g)].flatMap(([, many, sides]) =>
    Array(Number(many || 1)).fill({ die: dieOf(Number(sides)) }),
  );

export function pictureOf(/** @type {Partial<ItemView>} */ { verb, gauge, about }) {
  if (verb === "check") return dicePicture(diceIn(about));
  if (verb === "code") return lockPicture(gauge);
  if (gauge.kind in PICTURES) return PICTURES[gauge.kind](gauge);
  if (!(verb in OUTLINES)) return dicePicture([]);
  return centred("Hidden", (ctx) => {
    OUTLINES[verb](ctx);
    stroke(ctx, DIM, 0.05, 0.16);
  });
}

/** A card has room for only one die. */
function smallPictureOf(/** @type {ItemView} */ item) {
  const { kind, value, sides } = item.gauge;
  if (item.verb === "check") return dicePicture(diceIn(item.about).slice(0, 1));
  if (kind === "usage" && !value) return centred("Spent", paintSpent);
  if (kind !== "dice" && kind !== "usage") return pictureOf(item);
  return dicePicture([{ die: dieOf(kind === "usage" ? value : sides), fate: value ? "" : "lost" }]);
}

export function cardCanvas(/** @type {ItemView} */ item) {
  const canvas = el("canvas", { width: CARD_PIXELS, height: CARD_PIXELS, "aria-hidden": "true" });
  smallPictureOf(item).paint(canvas.getContext("2d"), CARD_PIXELS, CARD_PIXELS, 1);
  return canvas;
}
