// A tension pool: a bowl with a place for each die.

import { described, dieOf, paintShown, places, seedFor } from "./dice.js";
import { CYAN, DIM, NIGHT, RED, YELLOW, at, during, fill, paintGlow } from "./paint.js";
import { paintRipple, paintSparks, stroke, trace, traceCircle, tracePolygon } from "./paint.js";

export const DROP_LANDS = 0.35; // the share of a drop at which the die first hits the bowl
const WALL = 0.1; // as a share of the bowl's height

const faceless = (many) => Array.from({ length: many }, () => ({ die: dieOf(6) }));

/**
 * `phase` is "rest", "drop" for the newest die, "tumble", "landed" or "empty". A die that shows a
 * 1 has the fate "marked".
 * @param {Gauge} gauge
 * @param {ShownDie[]} dice
 */
export function tensionPicture(gauge, phase = "rest", dice = faceless(gauge.value)) {
  const [{ limit, danger }, seed] = [gauge, seedFor(phase)];
  const trouble = phase !== "tumble" && dice.some(({ fate }) => fate === "marked");

  function paintPlace(ctx, i, done, above) {
    const isFalling = phase === "drop" && i === dice.length - 1;
    if (!dice[i] || isFalling || phase === "empty") {
      tracePolygon(ctx, 4, 0.85, 0.125);
      stroke(ctx, `${DIM}70`, 0.05, 0.18);
    }
    if (!dice[i]) return;
    if (isFalling) return paintDrop(ctx, dice[i], done, above);
    if (phase === "landed" && dice[i].fate === "marked") markOne(ctx, done);
    if (phase === "empty") {
      const gone = during(done, (0.4 * i) / dice.length, 0.6 + (0.4 * i) / dice.length);
      ctx.globalAlpha = 1 - gone;
      ctx.translate(0, -above * gone * gone);
    }
    ctx.scale(0.88, 0.88);
    paintShown(ctx, dice[i], { phase, done, seed: seed + i });
  }

  function paint(ctx, width, height, done) {
    const wall = Math.min(width, height) * WALL;
    const spots = places(limit, width - 3 * wall, height - wall);
    const [[x, y, radius], last] = [spots[0], spots[limit - 1]];
    const [left, top, foot] = [x - radius, y - radius * 0.4, last[1] + radius + wall / 2];
    const right = width - left;
    trace(ctx, [
      [left + wall * 0.2, top],
      [left + wall, top + wall * 0.8],
      [left + wall, foot - wall],
      [left + wall * 2, foot],
      [right - wall * 2, foot],
      [right - wall, foot - wall],
      [right - wall, top + wall * 0.8],
      [right - wall * 0.2, top],
    ]);
    const colour = trouble ? RED : danger ? YELLOW : CYAN;
    const depth = ctx.createLinearGradient(0, top, 0, foot);
    depth.addColorStop(0, `${NIGHT}00`);
    depth.addColorStop(1, `${colour}38`);
    fill(ctx, depth);
    stroke(ctx, colour, wall * 0.22);
    // The bowl fills from the foot up, so the grid is used upside down.
    spots.forEach(([across, down], i) => {
      const level = y + last[1] - down;
      const above = Math.min(3, (level + height * 0.25) / radius - 1);
      at(ctx, [across + 1.5 * wall, level, radius], () => paintPlace(ctx, i, done, above));
    });
  }
  const isRoll = phase === "tumble" || phase === "landed";
  const label = isRoll ? described(dice, phase) : `Bowl, ${gauge.value} of ${limit}`;
  return { phase, label, paint };
}

/** Paints a die that falls from `above` its place, and bounces. */
function paintDrop(ctx, shown, done, above) {
  const [fallen, after] = [during(done, 0, DROP_LANDS), during(done, DROP_LANDS, 1)];
  const bounce = Math.abs(Math.sin(after ** 1.3 * Math.PI * 2)) * (1 - after) ** 1.5;
  at(ctx, [0, 0.6, 2], () => paintSparks(ctx, YELLOW, after * 0.6, () => [0, 0], after % 1 && 60));
  ctx.translate(0, -above * (1 - fallen * fallen + 0.35 * bounce));
  ctx.globalAlpha = during(done, 0, 0.15);
  ctx.scale(0.88, 0.88);
  paintShown(ctx, shown, { spin: 6 * (1 - done) ** 2 });
}

/** A 1 has a ring round it as well as a colour, and it trembles. */
function markOne(ctx, done) {
  paintGlow(ctx, RED, 1.5);
  paintRipple(ctx, RED, done, 0.9, 2);
  traceCircle(ctx, 0.97);
  stroke(ctx, RED, 0.06);
  ctx.rotate(0.14 * Math.sin(done * Math.PI * 8) * (1 - done));
}
