// Paints one die, of radius 1, at the canvas's origin.

import { SYMBOLS } from "../shared/symbols.js";
import { dot, solid, unit } from "./solids.js";

const LIGHT = unit([-0.35, -0.55, 0.76]);
const DARK = "#060a11";
const GLASS = { body: [16, 84, 106], edge: "#5ff3ff", ink: "#f0feff" };
const HOT = { body: [255, 58, 92], edge: "#ffd9c4", ink: DARK };
const GHOST = { body: [14, 22, 32], edge: "#ffd91f", ink: "#ffd91f" };
const NAMED = {
  ability: { body: [52, 205, 112], edge: "#c4ffd9", ink: DARK },
  proficiency: { body: [255, 214, 40], edge: "#fff6c9", ink: DARK },
  boost: { body: [150, 220, 255], edge: "#eefaff", ink: DARK },
  difficulty: { body: [104, 52, 190], edge: "#cfb0ff", ink: "#fff" },
  challenge: { body: [200, 28, 54], edge: "#ffadb8", ink: "#fff" },
  setback: { body: [30, 34, 44], edge: "#aab4c4", ink: "#fff" },
};
const PIPS = ["4", "26", "246", "0268", "02468", "023568"]; // places on a three by three grid
const PATHS = Object.fromEntries(Object.entries(SYMBOLS).map(([name, d]) => [name, new Path2D(d)]));

/**
 * `turn` takes a vector from the die at rest to the die now. A `wanted` die shows "?", and any
 * other with no `face` shows a pane of glass.
 */
export function paintDie(
  pen,
  { die, face, wanted },
  turn,
  { hot = false, blank = false, spinning = false } = {},
) {
  const look = hot ? HOT : wanted ? GHOST : (NAMED[die.name] ?? GLASS);
  solid(die.sides).forEach((side, index) => {
    const normal = turn(side.normal);
    if (normal[2] < 0.02) return;
    const [right, down, centre] = [side.right, side.down, side.centre].map(turn);
    pen.save();
    pen.transform(right[0], right[1], down[0], down[1], centre[0], centre[1]);
    paintSide(pen, side.outline, look, dot(normal, LIGHT));
    if (spinning) pen.globalAlpha *= 0.85;
    pen.scale(side.room, side.room);
    pen.fillStyle = look.ink;
    // At rest only the side that is up has a mark, so that nobody takes a neighbour for the roll.
    if (!blank && (spinning || !index)) {
      if (wanted) paintNumber(pen, "?");
      else if (face) paintMark(pen, die, ((face - 1 + index) % die.sides) + 1);
      else paintPane(pen, look);
    }
    pen.restore();
  });
}

function paintSide(pen, outline, look, light) {
  const shade = 0.3 + 0.8 * Math.max(0, light);
  pen.beginPath();
  outline.forEach(([x, y]) => pen.lineTo(x, y));
  pen.closePath();
  pen.fillStyle = `rgb(${look.body.map((part) => Math.round(part * shade))})`;
  pen.fill();
  Object.assign(pen, { strokeStyle: look.edge, lineWidth: 0.035, lineJoin: "round" });
  pen.stroke();
}

/** A sunken pane with light across it, which has nothing that could be counted as pips. */
function paintPane(pen, look) {
  const sheen = pen.createLinearGradient(-0.7, -0.7, 0.7, 0.7);
  sheen.addColorStop(0, `${look.edge}80`);
  sheen.addColorStop(0.45, `${look.edge}26`);
  sheen.addColorStop(0.45, `${look.edge}0d`);
  sheen.addColorStop(1, `${look.edge}26`);
  pen.beginPath();
  pen.roundRect(-0.72, -0.72, 1.44, 1.44, 0.16);
  Object.assign(pen, { fillStyle: sheen, strokeStyle: `${look.edge}70`, lineWidth: 0.04 });
  pen.fill();
  pen.stroke();
}

function paintMark(pen, die, face) {
  if (die.symbols.length) paintSymbols(pen, die.symbols[face - 1]);
  else if (die.sides === 6) paintPips(pen, face);
  else paintNumber(pen, String(face));
}

function paintPips(pen, face) {
  pen.beginPath();
  for (const place of PIPS[face - 1]) {
    const [x, y] = [((place % 3) - 1) * 0.52, (Math.floor(place / 3) - 1) * 0.52];
    pen.moveTo(x, y);
    pen.arc(x, y, 0.195, 0, 2 * Math.PI);
  }
  pen.fill();
}

function paintNumber(pen, text) {
  pen.scale(0.01, 0.01); // browsers round very small type
  pen.font = `700 ${[190, 150, 105][text.length - 1]}px "Chakra Petch", sans-serif`;
  pen.textAlign = "center";
  pen.fillText(text, 0, pen.measureText(text).actualBoundingBoxAscent / 2);
}

function paintSymbols(pen, names) {
  const size = names.length > 1 ? 0.88 : 1.45;
  names.forEach((name, index) => {
    pen.save();
    pen.translate((index - names.length / 2) * size, -size / 2 + 0.12 * (names.length - 1));
    pen.scale(size / 24, size / 24);
    pen.fill(PATHS[name], "evenodd");
    pen.restore();
  });
}
