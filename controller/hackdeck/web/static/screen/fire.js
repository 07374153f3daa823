// A die of radius 1 burning away from the foot up, and its embers. `burnt` runs from 0 to 1.

const STEPS = 22;
const REACH = 0.84; // any wider, and the flame would scorch the next die
const EATEN_BY = 0.85; // the embers outlive the die

/** The same number from 0 to 1 for the same seeds, so that a frame depends only on its time. */
export function chance(seed, which) {
  const wave = Math.sin(seed * 127.1 + which * 311.7) * 43758.5453;
  return wave - Math.floor(wave);
}

const height = (burnt) => 1.05 - (2.2 * burnt) / EATEN_BY;

function traceFront(pen, burnt, seed) {
  pen.beginPath();
  for (let step = 0; step <= STEPS; step++) {
    const x = ((2 * step) / STEPS - 1) * REACH;
    const ragged = 0.13 * Math.sin(x * 4 + seed + burnt * 5) + 0.13 * (chance(seed, step) - 0.5);
    pen.lineTo(x, height(burnt) + ragged);
  }
}

export function paintBurning(pen, burnt, seed, embers, paint) {
  pen.save();
  traceFront(pen, burnt, seed);
  pen.lineTo(REACH, -REACH);
  pen.lineTo(-REACH, -REACH);
  pen.clip();
  pen.beginPath();
  pen.rect(-REACH, -REACH, 2 * REACH, 2 * REACH);
  pen.clip();
  paint();
  pen.globalCompositeOperation = "source-atop";
  traceFront(pen, burnt, seed);
  for (const [lineWidth, strokeStyle] of [
    [0.5, "#ff5a1a70"],
    [0.26, "#ff8a1a"],
    [0.1, "#fff3b0"],
  ]) {
    Object.assign(pen, { lineWidth, strokeStyle, lineJoin: "round" }).stroke();
  }
  pen.restore();
  paintGlow(pen, burnt);
  paintEmbers(pen, burnt, seed, embers);
}

function paintGlow(pen, burnt) {
  const glow = pen.createRadialGradient(0, height(burnt), 0, 0, height(burnt), 1.3);
  glow.addColorStop(0, `rgba(255, 110, 20, ${0.5 * Math.sin(burnt * Math.PI)})`);
  glow.addColorStop(1, "rgba(255, 60, 20, 0)");
  pen.fillStyle = glow;
  pen.fillRect(-1.3, height(burnt) - 1.3, 2.6, 2.6);
}

function paintEmbers(pen, burnt, seed, embers) {
  pen.save();
  pen.globalCompositeOperation = "lighter";
  for (let ember = 0; ember < embers; ember++) {
    const [when, where, drift, speed] = [0, 1, 2, 3].map((i) => chance(seed, ember * 4 + i + 50));
    const born = 0.08 + when * 0.55;
    const age = (burnt - born) / 0.37;
    if (age < 0 || age > 1) continue;
    const x = (where - 0.5) * 1.3 + (drift - 0.4) * age * 0.9;
    const y = height(born) + 0.15 - age * (0.3 + speed * 1.9);
    const size = 0.05 * (1.15 - age) * (0.5 + drift);
    pen.fillStyle = `rgba(255, ${Math.round(225 - 150 * age)}, ${Math.round(110 - 90 * age)}, ${1 - age * age})`;
    pen.fillRect(x, y, size * 0.8, size * (1 + speed));
  }
  pen.restore();
}
