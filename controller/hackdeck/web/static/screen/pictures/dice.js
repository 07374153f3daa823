// Dice in a grid: at rest, tumbling, burning, and closing the gaps.

import { paintDie } from "./die.js";
import { paintBurning, randomOf } from "./fire.js";
import { WHITE, at, eased, reducedMotion, stroke, trace } from "./paint.js";
import { turned, unit } from "./solids.js";

const LEAN = unit([-1, -0.85, 0]);
const MOST_EMBERS = 900;

let throws = 0;

export const dieOf = (sides) => ({ sides, name: "", symbols: [] });
export const kept = (dice) => dice.filter(({ fate }) => fate !== "lost");

/** Gives a number from which dice get their spin and their flames. Each throw has a new one. */
export const seedFor = (phase) => (phase === "tumble" ? ++throws : throws) * 101;

/** `phase` is "rest", "tumble", "landed", "burn" or "close". A `spare` die is not thrown. */
export function dicePicture(dice, phase = "rest") {
  const [shown, seed] = [phase === "close" ? kept(dice) : dice, seedFor(phase)];
  const embers = Math.min(170, MOST_EMBERS / (dice.length - kept(dice).length));
  function paint(ctx, width, height, done) {
    const spots =
      phase === "close" ? closing(dice, width, height, done) : places(dice.length, width, height);
    shown.forEach((one, i) =>
      at(ctx, spots[i], () => paintShown(ctx, one, { phase, done, seed: seed + i, embers })),
    );
  }
  const fills = dice.length > 3 ? "many" : dice.length ? "few" : "none";
  return { phase, label: described(shown, phase), fills, paint };
}

export function described(dice, phase) {
  if (phase === "tumble") return "Rolling";
  const told = ({ die, face, wanted }) =>
    wanted ? `d${die.sides}` : face ? (die.symbols[face - 1]?.join(" ") ?? face) : "no face";
  return dice.map((shown) => told(shown) || "blank").join(", ");
}

/** Gives the centre and radius of each die, in the grid that makes them largest. */
export function places(many, width, height) {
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

function closing(dice, width, height, done) {
  const [from, to] = [dice, kept(dice)].map(({ length }) => places(length, width, height));
  const starts = from.filter((_, i) => dice[i].fate !== "lost");
  return to.map((end, i) =>
    end.map((part, axis) => starts[i][axis] + (part - starts[i][axis]) * eased(done)),
  );
}

/**
 * Paints one die in a cell of radius 1. `spin` turns it from where it rests. A die with the fate
 * "marked" is red, but is not struck out.
 */
export function paintShown(ctx, shown, options = {}) {
  const { phase = "rest", done = 1, seed = 0, embers = 170, spin = 0 } = options;
  const isCube = shown.die.sides === 6;
  const atRest = (v) => turned(v, LEAN, (isCube ? 0.3 : 0.1) + spin);
  const paintTurned = (turn, look) =>
    at(ctx, [0, 0, isCube ? 1 : 0.82], () => paintDie(ctx, shown, turn, look));
  ctx.scale(1.17, 1.17);
  if (shown.fate === "dropped" && phase !== "tumble") ctx.globalAlpha *= 0.45;
  if (shown.spare) ctx.globalAlpha *= phase === "close" ? 0.35 + 0.65 * done : 0.35;
  else if (phase === "tumble") {
    const turn = tumbling(ctx, seed, done);
    return paintTurned((v) => turn(atRest(v)), { blank: reducedMotion.matches, spinning: true });
  }
  const lost = shown.fate === "lost";
  const paint = () => paintTurned(atRest, { lost: lost || ["minus", "marked"].includes(shown.fate) });
  if (lost && phase === "burn" && !reducedMotion.matches)
    return paintBurning(ctx, done, seed, embers, paint);
  paint();
  if (lost || shown.fate === "dropped") strike(ctx, [-0.72, 0.72], [0.72, -0.72]);
  if (shown.fate === "minus") strike(ctx, [-0.85, -0.45], [-0.5, -0.45]);
}

/** Moves the die along a throw of three falling bounces, and gives the die's spin. */
function tumbling(ctx, dieSeed, done) {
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

function strike(ctx, ...ends) {
  Object.assign(ctx, { globalAlpha: 1, lineCap: "square" });
  trace(ctx, ends);
  stroke(ctx, WHITE, 0.08);
}
