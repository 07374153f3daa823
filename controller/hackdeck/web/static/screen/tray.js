// Draws the dice: at rest, tumbling, burning, and closing the gaps. It draws only on change.

import { byId } from "../shared/dom.js";
import { paintDie } from "./die.js";
import { paintBurning, randomOf } from "./fire.js";
import { turned, unit } from "./solids.js";

const canvas = /** @type {HTMLCanvasElement} */ (byId("dice"));
const box = byId("tray");
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const ctx = canvas.getContext("2d");
const LEAN = unit([-1, -0.85, 0]);
const MOST_EMBERS = 900;

let now = { dice: [], phase: "rest", began: 0, seconds: 0 };
let seed = 0;
let frame = 0;

/** `phase` is "rest", "tumble", "landed", "burn" or "close", and takes `seconds`. */
export function showDice(dice, phase = "rest", seconds = 0) {
  now = { dice, phase, seconds, began: performance.now() };
  if (phase === "tumble") seed += 1;
  canvas.dataset.phase = phase;
  canvas.setAttribute("aria-label", described(phase === "close" ? kept(dice) : dice, phase));
  draw();
}

export const kept = (dice) => dice.filter(({ fate }) => fate !== "lost");

function described(dice, phase) {
  if (phase === "tumble") return "Rolling";
  const told = ({ die, face, wanted }) =>
    wanted ? `d${die.sides}` : face ? (die.symbols[face - 1]?.join(" ") ?? face) : "no face";
  return dice.map((shown) => told(shown) || "blank").join(", ");
}

/** Gives the centre and radius of each die, in the grid that makes them largest. */
function places(many) {
  const [width, height] = [box.clientWidth, box.clientHeight];
  const cellFor = (columns) => Math.min(width / columns, height / Math.ceil(many / columns));
  const cell = Math.max(...Array.from({ length: many }, (_, i) => cellFor(i + 1)));
  const rows = Math.ceil(many / Math.floor(width / cell + 1e-6));
  const columns = Math.ceil(many / rows);
  return Array.from({ length: many }, (_, i) => {
    const row = Math.floor(i / columns);
    const inRow = Math.min(columns, many - row * columns);
    const x = width / 2 + ((i % columns) - (inRow - 1) / 2) * cell;
    return [x, height / 2 + (row - (rows - 1) / 2) * cell, cell / 2];
  });
}

function closing(dice, done) {
  const [from, to] = [places(dice.length), places(kept(dice).length)];
  const eased = done * done * (3 - 2 * done);
  const starts = from.filter((_, i) => dice[i].fate !== "lost");
  return to.map((end, i) =>
    end.map((part, axis) => starts[i][axis] + (part - starts[i][axis]) * eased),
  );
}

function draw() {
  cancelAnimationFrame(frame);
  const { dice, phase, began, seconds } = now;
  const moving = seconds && !reducedMotion.matches;
  const done = moving ? Math.min(1, (performance.now() - began) / 1000 / seconds) : 1;
  ctx.resetTransform();
  ctx.clearRect(0, 0, canvas.width, canvas.height);
  if (!box.clientWidth) return;
  const density = canvas.width / canvas.clientWidth;
  ctx.scale(density, density);
  ctx.translate(-canvas.offsetLeft, -canvas.offsetTop);
  const spots = phase === "close" ? closing(dice, done) : places(dice.length);
  (phase === "close" ? kept(dice) : dice).forEach((shown, index) => {
    const [x, y, radius] = spots[index];
    ctx.save();
    ctx.transform(radius, 0, 0, radius, x, y);
    drawOne(shown, seed * 101 + index, done);
    ctx.restore();
  });
  if (done < 1) frame = requestAnimationFrame(draw);
}

function drawOne(/** @type {ShownDie} */ shown, dieSeed, done) {
  const { phase, dice } = now;
  const isCube = shown.die.sides === 6;
  const atRest = (v) => turned(v, LEAN, isCube ? 0.3 : 0.1);
  ctx.scale(isCube ? 1.17 : 0.96, isCube ? 1.17 : 0.96);
  if (phase === "tumble") {
    const turn = tumbling(dieSeed, done);
    const options = { blank: reducedMotion.matches, spinning: true };
    return paintDie(ctx, shown, (v) => turn(atRest(v)), options);
  }
  const lost = shown.fate === "lost";
  if (shown.fate === "dropped") ctx.globalAlpha = 0.45;
  const paint = () => paintDie(ctx, shown, atRest, { lost: lost || shown.fate === "minus" });
  if (lost && phase === "burn" && !reducedMotion.matches) {
    const embers = Math.min(170, MOST_EMBERS / (dice.length - kept(dice).length));
    return paintBurning(ctx, done, dieSeed, embers, paint);
  }
  paint();
  if (lost || shown.fate === "dropped") strike(-0.72, 0.72, 0.72, -0.72);
  if (shown.fate === "minus") strike(-0.85, -0.45, -0.5, -0.45);
}

/** Moves the die along a throw of three falling bounces, and gives the die's spin. */
function tumbling(dieSeed, done) {
  const random = (which) => randomOf(dieSeed, which);
  const left = 1 - Math.min(1, done / (0.8 + 0.2 * random(0)));
  const hop = Math.abs(Math.sin(left ** 0.75 * Math.PI * 3)) * left;
  const stray = Math.sin(left * Math.PI) * left * 0.7;
  ctx.translate((random(1) - 0.5) * 1.6 * stray, -hop * 0.5);
  ctx.scale(1 - 0.4 * stray, 1 - 0.4 * stray);
  const axis = unit([random(2) - 0.5, random(3) - 0.5, 0.3 * (random(4) - 0.5)]);
  const angle = left ** 1.35 * (9 + 4 * random(5));
  return (v) => turned(v, axis, angle);
}

function strike(fromX, fromY, toX, toY) {
  ctx.globalAlpha = 1;
  ctx.beginPath();
  ctx.moveTo(fromX, fromY);
  ctx.lineTo(toX, toY);
  Object.assign(ctx, { strokeStyle: "#fff", lineWidth: 0.08, lineCap: "square" }).stroke();
}

new ResizeObserver(() => {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  draw();
}).observe(box);
document.fonts.addEventListener("loadingdone", draw);
