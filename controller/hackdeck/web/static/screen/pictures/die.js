// Paints one die, of radius 1, at the canvas's origin.

import { SYMBOLS } from "../../shared/symbols.js";
import { dot, solid, unit } from "./solids.js";

const LIGHT = unit([-0.35, -0.55, 0.76]);
const DARK = "#060a11";
const PLAIN = { body: [16, 84, 106], edge: "#5ff3ff", mark: "#f0feff" };
const LOST = { body: [255, 58, 92], edge: "#ffd9c4", mark: DARK };
const WANTED = { body: [14, 22, 32], edge: "#ffd91f", mark: "#ffd91f" };
const NAMED = {
  ability: { body: [52, 205, 112], edge: "#c4ffd9", mark: DARK },
  proficiency: { body: [255, 214, 40], edge: "#fff6c9", mark: DARK },
  boost: { body: [150, 220, 255], edge: "#eefaff", mark: DARK },
  difficulty: { body: [104, 52, 190], edge: "#cfb0ff", mark: "#fff" },
  challenge: { body: [200, 28, 54], edge: "#ffadb8", mark: "#fff" },
  setback: { body: [30, 34, 44], edge: "#aab4c4", mark: "#fff" },
};
const PIPS = ["4", "26", "246", "0268", "02468", "023568"]; // places on a three by three grid
const PATHS = Object.fromEntries(Object.entries(SYMBOLS).map(([name, d]) => [name, new Path2D(d)]));

/**
 * `turn` takes a vector from the die at rest to the die now. A `wanted` die shows "?", and any
 * other with no `face` shows a pane of glass.
 */
export function paintDie(ctx, { die, face = 0, wanted = false }, turn, options) {
  const { lost = false, blank = false, spinning = false } = options;
  const look = lost ? LOST : wanted ? WANTED : (NAMED[die.name] ?? PLAIN);
  solid(die.sides).forEach((side, index) => {
    const normal = turn(side.normal);
    if (normal[2] < 0.02) return;
    const [right, down, centre] = [side.right, side.down, side.centre].map(turn);
    ctx.save();
    ctx.transform(right[0], right[1], down[0], down[1], centre[0], centre[1]);
    paintSide(ctx, side.outline, look, dot(normal, LIGHT));
    if (spinning) ctx.globalAlpha *= 0.85;
    ctx.scale(side.room, side.room);
    ctx.fillStyle = look.mark;
    // At rest only the side that is up has a mark, so that nobody takes a neighbour for the roll.
    if (!blank && (spinning || !index)) {
      if (wanted) paintNumber(ctx, "?");
      else if (face) paintMark(ctx, die, ((face - 1 + index) % die.sides) + 1);
      else paintPane(ctx, look);
    }
    ctx.restore();
  });
}

function paintSide(ctx, outline, look, light) {
  const shade = 0.3 + 0.8 * Math.max(0, light);
  ctx.beginPath();
  outline.forEach(([x, y]) => ctx.lineTo(x, y));
  ctx.closePath();
  ctx.fillStyle = `rgb(${look.body.map((part) => Math.round(part * shade))})`;
  ctx.fill();
  Object.assign(ctx, { strokeStyle: look.edge, lineWidth: 0.035, lineJoin: "round" });
  ctx.stroke();
}

/** Paints a sunken pane with light across it, which has nothing that could be counted as pips. */
function paintPane(ctx, look) {
  const sheen = ctx.createLinearGradient(-0.7, -0.7, 0.7, 0.7);
  sheen.addColorStop(0, `${look.edge}80`);
  sheen.addColorStop(0.45, `${look.edge}26`);
  sheen.addColorStop(0.45, `${look.edge}0d`);
  sheen.addColorStop(1, `${look.edge}26`);
  ctx.beginPath();
  const corners = [[0.72, -0.72], [0.72, 0.72], [-0.72, 0.72], [-0.72, -0.72]];
  ctx.moveTo(0, -0.72);
  corners.forEach(([x, y]) => ctx.arcTo(x, y, -y, x, 0.16));
  ctx.closePath();
  Object.assign(ctx, { fillStyle: sheen, strokeStyle: `${look.edge}70`, lineWidth: 0.04 });
  ctx.fill();
  ctx.stroke();
}

function paintMark(ctx, die, face) {
  if (die.symbols.length) paintSymbols(ctx, die.symbols[face - 1]);
  else if (die.sides === 6) paintPips(ctx, face);
  else paintNumber(ctx, String(face));
}

function paintPips(ctx, face) {
  ctx.beginPath();
  for (const place of PIPS[face - 1].split("").map(Number)) {
    const [x, y] = [((place % 3) - 1) * 0.52, (Math.floor(place / 3) - 1) * 0.52];
    ctx.moveTo(x, y);
    ctx.arc(x, y, 0.195, 0, 2 * Math.PI);
  }
  ctx.fill();
}

function paintNumber(ctx, text) {
  ctx.scale(0.01, 0.01); // browsers round very small type
  ctx.font = `700 ${[190, 150, 105][text.length - 1]}px "Chakra Petch", sans-serif`;
  ctx.textAlign = "center";
  ctx.fillText(text, 0, ctx.measureText(text).actualBoundingBoxAscent / 2);
}

function paintSymbols(ctx, names) {
  const size = names.length > 1 ? 0.88 : 1.45;
  names.forEach((name, index) => {
    ctx.save();
    ctx.translate((index - names.length / 2) * size, -size / 2 + 0.12 * (names.length - 1));
    ctx.scale(size / 24, size / 24);
    ctx.fill(PATHS[name], "evenodd");
    ctx.restore();
  });
}
