// A code: a padlock, with a light for each try.

import { CYAN, GREEN, NIGHT, PLATE, RED, at, during, eased, fill, middle } from "./paint.js";
import { paintGlow, paintRipple, paintSparks, stroke, trace, traceCircle } from "./paint.js";

const MOST_LIGHTS = 8;
const BODY = [
  [-0.54, -0.16],
  [0.66, -0.16],
  [0.66, 0.8],
  [0.54, 0.92],
  [-0.66, 0.92],
  [-0.66, -0.04],
];
const LEG = 0.38; // how far each leg of the shackle is from the middle

/** `phase` is "rest", "shake" or "open". A code whose tries are hidden has no `limit`. */
export function lockPicture(/** @type {Gauge} */ { value, limit, text, danger }, phase = "rest") {
  const isOpen = text === "OPEN";
  const isRed = danger || phase === "shake" || (limit && !value);
  const colour = isOpen ? GREEN : isRed ? RED : CYAN;
  const lights = limit > MOST_LIGHTS ? 0 : limit;

  function paintLock(ctx, done) {
    const opened = !isOpen ? 0 : phase === "open" ? done : 1;
    paintGlow(ctx, colour, 1.2);
    if (phase === "open") paintRipple(ctx, GREEN, during(done, 0.2, 1), 0.6, 1.2);
    if (phase === "shake") {
      const swing = Math.sin(done * Math.PI * 7) * (1 - done) ** 1.5;
      ctx.translate(0.1 * swing, -0.7);
      ctx.rotate(-0.14 * swing);
      ctx.translate(0, 0.7);
    }
    paintShackle(ctx, colour, opened);
    trace(ctx, BODY);
    ctx.closePath();
    fill(ctx, PLATE);
    fill(ctx, `${colour}40`);
    stroke(ctx, colour, 0.04);
    at(ctx, [0, lights ? 0.24 : 0.37, 1], () => paintKeyhole(ctx, colour, opened));
    const place = (i) => [(i - (lights - 1) / 2) * Math.min(0.24, 1.1 / lights), 0.72];
    for (let i = 0; i < lights; i++) {
      traceCircle(ctx, Math.min(0.075, 0.4 / lights), ...place(i));
      fill(ctx, i < value ? colour : NIGHT);
      stroke(ctx, colour, 0.018);
    }
    if (phase === "shake") paintSparks(ctx, RED, done, () => (lights ? place(value) : [0, 0.37]));
    if (phase === "open") paintSparks(ctx, GREEN, done, () => [-LEG, -0.18]);
  }

  const paint = (ctx, width, height, done) =>
    at(ctx, middle(width, height), () => paintLock(ctx, done));
  return { phase, label: isOpen ? "Open lock" : "Shut lock", paint };
}

/** The shackle springs up, and then swings round on its right leg. */
function paintShackle(ctx, colour, opened) {
  const lift = 0.17 * eased(during(opened, 0.15, 0.35));
  const across = LEG * Math.cos(eased(during(opened, 0.35, 0.85)) * Math.PI * 0.77);
  const bend = Array.from({ length: 25 }, (_, i) => (i * Math.PI) / 24).map((angle) => [
    LEG - across + across * Math.cos(angle),
    -0.4 - lift - 0.34 * Math.sin(angle),
  ]);
  trace(ctx, [[LEG, -0.1], ...bend, [LEG - 2 * across, -0.14 - lift]]);
  stroke(ctx, colour, 0.19);
  stroke(ctx, `${NIGHT}a0`, 0.11);
}

function paintKeyhole(ctx, colour, opened) {
  ctx.rotate((eased(during(opened, 0, 0.2)) * Math.PI) / 2);
  traceCircle(ctx, 0.28);
  fill(ctx, NIGHT);
  stroke(ctx, colour, 0.03);
  traceCircle(ctx, 0.085, 0, -0.07);
  fill(ctx, colour);
  trace(ctx, [[0, -0.14], [0.075, 0.17], [-0.075, 0.17]]);
  fill(ctx, colour);
}
