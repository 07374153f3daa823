// The shapes of dice, and the little geometry that turns them. x is right, y down, z towards us.

export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const minus = (a, b) => a.map((part, axis) => part - b[axis]);
const times = (a, factor) => a.map((part) => part * factor);
const mean = (points) =>
  [0, 1, 2].map((i) => points.reduce((sum, p) => sum + p[i], 0) / points.length);
const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];
const length = (a) => Math.hypot(...a);
export const unit = (a) => times(a, 1 / length(a));

export function turned(point, axis, angle) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const [across, along] = [cross(axis, point), dot(axis, point) * (1 - cos)];
  return point.map((part, i) => part * cos + across[i] * sin + axis[i] * along);
}

const PHI = (1 + Math.sqrt(5)) / 2;
const signs = (part) => (part ? [part, -part] : [0]);
const mirrored = ([x, y, z]) =>
  signs(x).flatMap((a) => signs(y).flatMap((b) => signs(z).map((c) => [a, b, c])));
const cycled = ([x, y, z]) =>
  [...mirrored([x, y, z]), ...mirrored([y, z, x]), ...mirrored([z, x, y])];
const CUBE = mirrored([1, 1, 1]);

// At this height of the zigzag, each kite of a d10 is flat.
const ZIGZAG = (1 - Math.cos(Math.PI / 5)) / (1 + Math.cos(Math.PI / 5));
const belt = (_, i) => [
  Math.cos((i * Math.PI) / 5),
  Math.sin((i * Math.PI) / 5),
  ZIGZAG * (-1) ** i,
];

const CORNERS = {
  4: CUBE.filter(([x, y, z]) => x * y * z > 0),
  6: CUBE,
  8: cycled([1, 0, 0]),
  10: [...Array.from({ length: 10 }, belt), [0, 0, 1], [0, 0, -1]],
  12: [...CUBE, ...cycled([0, 1 / PHI, PHI])],
  20: cycled([0, 1, PHI]),
};

/** Finds each set of corners that lies in a plane with all the others behind it. */
function hull(corners) {
  const found = new Map();
  for (const a of corners)
    for (const b of corners)
      for (const c of corners) {
        if (a === b || b === c || a === c) continue;
        const normal = unit(cross(minus(b, a), minus(c, a)));
        const height = (corner) => dot(minus(corner, a), normal);
        if (corners.some((corner) => height(corner) > 1e-6)) continue;
        const flat = corners.filter((corner) => height(corner) > -1e-6);
        found.set(String(flat), face(flat, normal));
      }
  return [...found.values()];
}

/** Gives a face's own axes, its outline in them, and the `room` for a mark at its centre. */
function face(corners, normal) {
  const centre = mean(corners);
  const spokes = corners
    .map((corner) => minus(corner, centre))
    .sort((a, b) => length(b) - length(a));
  const pointsUp = times(unit(spokes[0]), -1);
  const isSquare = corners.length === 4 && length(spokes[0]) - length(spokes[3]) < 1e-6;
  const down = isSquare ? turned(pointsUp, normal, Math.PI / 4) : pointsUp;
  const right = cross(down, normal);
  const outline = spokes
    .map((spoke) => [dot(spoke, right), dot(spoke, down)])
    .sort((a, b) => Math.atan2(a[1], a[0]) - Math.atan2(b[1], b[0]));
  const reach = ([x, y], i) => {
    const [u, v] = outline[(i + 1) % outline.length];
    return Math.abs(x * v - y * u) / Math.hypot(u - x, v - y);
  };
  return { centre, normal, right, down, outline, room: Math.min(...outline.map(reach)) };
}

const made = new Map();

/** Gives the faces of a die of radius 1, the front one first. An odd size borrows a shape. */
export function solid(sides) {
  const shape = sides in CORNERS ? sides : sides < 6 ? 6 : sides % 10 ? 12 : 10;
  if (!made.has(shape)) {
    const radius = Math.max(...CORNERS[shape].map(length));
    const faces = hull(CORNERS[shape].map((corner) => times(corner, 1 / radius)));
    const seen = (v) =>
      [faces[0].right, faces[0].down, faces[0].normal].map((axis) => dot(v, axis));
    const facing = (f) => ({
      ...f,
      centre: seen(f.centre),
      normal: seen(f.normal),
      right: seen(f.right),
      down: seen(f.down),
    });
    made.set(shape, faces.map(facing));
  }
  return made.get(shape);
}
