// A usage die, beside the sizes that it steps down through.

import { described, dieOf, paintShown, seedFor } from "./dice.js";
import { CYAN, DIM, RED, YELLOW, at, eased, fill, middle, paintGlow } from "./paint.js";
import { paintRipple, stroke, trace, tracePolygon } from "./paint.js";

const SIZES = [20, 12, 10, 8, 6, 4];
const LIST = 0.2; // the share of the height that each size in the list may take

/**
 * `phase` is one of those of dice, or "grow" for the smaller die that takes a burnt one's place.
 * @param {Gauge} gauge
 */
export function usagePicture({ value, limit, danger }, phase = "rest", face = 0, fate = "") {
  const [shown, seed] = [{ die: dieOf(value), face, fate }, seedFor(phase)];
  const sizes = SIZES.filter((sides) => sides <= limit);

  function paintLarge(ctx, done) {
    if (!value) return paintSpent(ctx);
    const colour = phase !== "tumble" && (danger || fate) ? RED : CYAN;
    paintGlow(ctx, colour, 1.15);
    if (phase !== "grow") return paintShown(ctx, shown, { phase, done, seed, embers: 320 });
    paintRipple(ctx, YELLOW, done, 0.3, 1.15);
    const size = 0.05 + 0.95 * eased(done) + 0.2 * Math.sin(done * Math.PI);
    ctx.scale(size, size);
    paintShown(ctx, shown, { spin: 5 * (1 - done) ** 2 });
  }

  function paint(ctx, width, height, done) {
    const step = Math.min(height * LIST, height / sizes.length);
    const [x, y, radius] = middle(width - 2.4 * step, height);
    const left = x - radius;
    sizes.forEach((sides, i) => {
      const spot = [left + step / 2, y + (i - (sizes.length - 1) / 2) * step, step * 0.46];
      at(ctx, spot, () => paintSize(ctx, sides, value));
    });
    at(ctx, [x + 2.4 * step, y, radius], () => paintLarge(ctx, done));
  }
  const label = face ? described([shown], phase) : value ? `d${value}` : "Spent";
  return { phase, label, paint };
}

function paintSize(ctx, sides, now) {
  ctx.globalAlpha = sides > now ? 0.3 : 1;
  at(ctx, [0, 0, 1], () => paintShown(ctx, { die: dieOf(sides) }));
  at(ctx, [1.3, 0, 0.01], () => {
    const font = '700 110px "Chakra Petch", sans-serif';
    Object.assign(ctx, { font, fillStyle: sides === now ? YELLOW : DIM });
    ctx.fillText(`d${sides}`, 0, 38);
  });
  if (sides <= now) return;
  ctx.globalAlpha = 0.8;
  trace(ctx, [[-1, 0], [3.4, 0]]);
  stroke(ctx, RED, 0.12);
}

/** Paints the outline of the d4 that was there last, round its ashes. */
export function paintSpent(ctx) {
  ctx.translate(0, 0.2);
  tracePolygon(ctx, 3, 1);
  stroke(ctx, RED, 0.035, 0.11);
  const heap = [0.44, 0.36, 0.33, 0.2, 0.12, 0.22, 0.26, 0.38, 0.44];
  trace(ctx, heap.map((y, i) => [(i - 4) * 0.14, y]));
  fill(ctx, `${DIM}70`);
}
