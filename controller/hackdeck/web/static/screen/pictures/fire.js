// Paints a die of radius 1 burning from the foot up, and its embers. `burnt` runs from 0 to 1.

const SEGMENTS = 22;
const REACH = 0.84; // any wider, and the flame would scorch the next die
const FLAME = { "#ff5a1a70": 0.5, "#ff8a1a": 0.26, "#fff3b0": 0.1 }; // each colour's width
const EATEN_BY = 0.85; // the embers outlive the die

/** Gives the same number from 0 to 1 for the same seeds, so a frame depends only on its time. */
export function randomOf(seed, which) {
  const wave = Math.sin(seed * 127.1 + which * 311.7) * 43758.5453;
  return wave - Math.floor(wave);
}

const height = (burnt) => 1.05 - (2.2 * burnt) / EATEN_BY;

function traceFlameEdge(ctx, burnt, seed) {
  ctx.beginPath();
  for (let i = 0; i <= SEGMENTS; i++) {
    const x = ((2 * i) / SEGMENTS - 1) * REACH;
    const ragged = 0.13 * Math.sin(x * 4 + seed + burnt * 5) + 0.13 * (randomOf(seed, i) - 0.5);
    ctx.lineTo(x, height(burnt) + ragged);
  }
}

export function paintBurning(ctx, burnt, seed, embers, paint) {
  ctx.save();
  traceFlameEdge(ctx, burnt, seed);
  ctx.lineTo(REACH, -REACH);
  ctx.lineTo(-REACH, -REACH);
  ctx.clip();
  ctx.beginPath();
  ctx.rect(-REACH, -REACH, 2 * REACH, 2 * REACH);
  ctx.clip();
  paint();
  ctx.globalCompositeOperation = "source-atop";
  traceFlameEdge(ctx, burnt, seed);
  for (const [strokeStyle, lineWidth] of Object.entries(FLAME)) {
    Object.assign(ctx, { lineWidth, strokeStyle, lineJoin: "round" }).stroke();
  }
  ctx.restore();
  paintGlow(ctx, burnt);
  paintEmbers(ctx, burnt, seed, embers);
}

function paintGlow(ctx, burnt) {
  const glow = ctx.createRadialGradient(0, height(burnt), 0, 0, height(burnt), 1.3);
  glow.addColorStop(0, `rgba(255, 110, 20, ${0.5 * Math.sin(burnt * Math.PI)})`);
  glow.addColorStop(1, "rgba(255, 60, 20, 0)");
  ctx.fillStyle = glow;
  ctx.fillRect(-1.3, height(burnt) - 1.3, 2.6, 2.6);
}

function paintEmbers(ctx, burnt, seed, embers) {
  ctx.save();
  ctx.globalCompositeOperation = "lighter";
  for (let ember = 0; ember < embers; ember++) {
    const [when, where, drift, speed] = [0, 1, 2, 3].map((i) => randomOf(seed, ember * 4 + i + 50));
    const born = 0.08 + when * 0.55;
    const age = (burnt - born) / 0.37;
    if (age < 0 || age > 1) continue;
    const x = (where - 0.5) * 1.3 + (drift - 0.4) * age * 0.9;
    const y = height(born) + 0.15 - age * (0.3 + speed * 1.9);
    const size = 0.05 * (1.15 - age) * (0.5 + drift);
    ctx.fillStyle = `rgba(255, ${Math.round(225 - 150 * age)}, ${Math.round(110 - 90 * age)}, ${1 - age * age})`;
    ctx.fillRect(x, y, size * 0.8, size * (1 + speed));
  }
  ctx.restore();
}
