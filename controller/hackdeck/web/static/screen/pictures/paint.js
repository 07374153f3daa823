// What the pictures share. A picture has a `label` that says what it shows, a `phase`, and
// `paint(ctx, width, height, done)`, in which `done` runs from 0 to 1 through any movement.

import { randomOf } from "./fire.js";

export const [CYAN, YELLOW, RED, GREEN] = ["#5ff3ff", "#ffd91f", "#ff4468", "#5cffb1"];
export const [NIGHT, PLATE, DIM, WHITE] = ["#05080e", "#111f2d", "#93adbf", "#ffffff"];
export const TURN = 2 * Math.PI;

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Gives how far `done` is through the part of a movement from `from` to `to`. */
export const during = (done, from, to) => Math.max(0, Math.min(1, (done - from) / (to - from)));
export const eased = (done) => done * done * (3 - 2 * done);

/** Calls `paint` with the origin at a spot, and the spot's radius as the unit. */
export function at(ctx, /** @type {number[]} */ spot, paint) {
  const [x, y, radius] = spot;
  ctx.save();
  ctx.transform(radius, 0, 0, radius, x, y);
  paint();
  ctx.restore();
}

export const middle = (width, height) => [width / 2, height / 2, Math.min(width, height) / 2];

export function trace(ctx, points) {
  ctx.beginPath();
  points.forEach(([x, y]) => ctx.lineTo(x, y));
}

export function traceCircle(ctx, radius, x = 0, y = 0) {
  ctx.beginPath();
  ctx.arc(x, y, radius, 0, TURN);
}

export function tracePolygon(ctx, corners, radius, first = -0.25) {
  const angles = Array.from({ length: corners }, (_, i) => (first + i / corners) * TURN);
  trace(ctx, angles.map((angle) => [radius * Math.cos(angle), radius * Math.sin(angle)]));
  ctx.closePath();
}

export function fill(ctx, fillStyle) {
  Object.assign(ctx, { fillStyle }).fill();
}

export function stroke(ctx, strokeStyle, lineWidth, dash = 0) {
  ctx.setLineDash(dash ? [dash, dash * 0.7] : []);
  Object.assign(ctx, { strokeStyle, lineWidth, lineJoin: "round" }).stroke();
  ctx.setLineDash([]);
}

export function paintGlow(ctx, colour, radius) {
  const glow = ctx.createRadialGradient(0, 0, 0, 0, 0, radius);
  glow.addColorStop(0, `${colour}55`);
  glow.addColorStop(1, `${colour}00`);
  traceCircle(ctx, radius);
  fill(ctx, glow);
}

/** Paints a ring that spreads from the origin and fades. */
export function paintRipple(ctx, colour, done, from, to) {
  if (done <= 0 || done >= 1) return;
  ctx.save();
  ctx.globalAlpha *= 1 - done;
  traceCircle(ctx, from + (to - from) * (1 - (1 - done) ** 2));
  stroke(ctx, colour, 0.07 * (1.2 - done));
  ctx.restore();
}

/** Paints sparks that fly and fall. `source` gives the point where one is born at each `done`. */
export function paintSparks(ctx, colour, done, source, many = 90) {
  ctx.save();
  ctx.globalCompositeOperation = "lighter";
  for (let spark = 0; spark < many; spark++) {
    const [when, way, speed] = [0, 1, 2].map((which) => randomOf(spark, which));
    const age = (done - when * 0.55) / 0.45;
    if (age <= 0 || age >= 1) continue;
    const [[x, y], reach] = [source(when * 0.55, spark), 0.1 + 0.4 * speed];
    const place = (t) => [
      x + Math.cos(way * TURN) * reach * t,
      y + Math.sin(way * TURN) * reach * t + 0.2 * t * t,
    ];
    ctx.globalAlpha = 1 - age * age;
    trace(ctx, [place(age), place(Math.max(0, age - 0.16))]);
    stroke(ctx, spark % 3 ? colour : WHITE, 0.016);
  }
  ctx.restore();
}
