// What is behind an ending's words. A win throws out light, and a loss cracks the screen and burns.

import { randomOf } from "./fire.js";
import { GREEN, RED, TURN, WHITE, YELLOW, at, during, fill, paintGlow } from "./paint.js";
import { paintRipple, stroke, trace } from "./paint.js";

const [RAYS, CRACKS, FLECKS] = [18, 13, 260];

const towards = (share, far) => [far * Math.cos(share * TURN), far * Math.sin(share * TURN)];
const randoms = (seed, many) => Array.from({ length: many }, (_, which) => randomOf(seed, which));

export function endingPicture(won) {
  const paint = (ctx, width, height, done) =>
    at(ctx, [width / 2, height / 2, Math.max(width, height) / 2], () =>
      (won ? paintWin : paintLoss)(ctx, done),
    );
  return { phase: won ? "won" : "lost", label: won ? "Rays of light" : "Cracks", paint };
}

function paintWin(ctx, done) {
  const reach = 0.01 + 1.3 * (1 - (1 - during(done, 0, 0.4)) ** 3);
  const light = ctx.createRadialGradient(0, 0, 0, 0, 0, reach);
  light.addColorStop(0, `${GREEN}08`);
  light.addColorStop(0.55, `${GREEN}38`);
  light.addColorStop(1, `${GREEN}00`);
  for (let ray = 0; ray < RAYS; ray++) {
    const share = (ray + 0.8 * done) / RAYS;
    trace(ctx, [[0, 0], towards(share, 1.4), towards(share + 0.45 / RAYS, 1.4)]);
    fill(ctx, light);
  }
  at(ctx, [0, 0, 0.2], () => paintRipple(ctx, GREEN, during(done, 0, 0.5), 0.5, 6));
  for (let fleck = 0; fleck < FLECKS; fleck++) {
    const [when, way, speed] = randoms(fleck, 3);
    const age = during(done, 0.45 * when ** 2, 0.55 + 0.45 * when ** 2);
    if (age % 1 === 0) continue;
    const far = (t) => (0.3 + 0.9 * speed) * (1 - (1 - t) ** 2.5);
    ctx.globalAlpha = Math.sin(age * Math.PI);
    trace(ctx, [towards(way, far(age)), towards(way, far(age * 0.85))]);
    stroke(ctx, [GREEN, YELLOW, WHITE][fleck % 3], 0.005);
  }
}

function paintLoss(ctx, done) {
  paintGlow(ctx, RED, 1.1);
  const grown = 1 - (1 - during(done, 0.04, 0.45)) ** 3;
  const corner = (crack, step) => {
    const [aside, along] = randoms((crack % CRACKS) * 9 + step, 2);
    return towards((crack + aside * 0.7) / CRACKS, (step + along * 0.8) * 0.15 * grown);
  };
  for (let crack = 0; crack < CRACKS; crack++) {
    trace(ctx, Array.from({ length: 9 }, (_, step) => corner(crack, step)));
    stroke(ctx, `${RED}70`, 0.004);
    for (const step of [2, 4, 6].filter((one) => randomOf(crack, one) > 0.35)) {
      trace(ctx, [corner(crack, step), corner(crack + 1, step)]);
      stroke(ctx, `${RED}48`, 0.003);
    }
  }
  for (let fleck = 0; fleck < FLECKS; fleck++) {
    const [across, down, speed] = randoms(fleck, 3);
    const x = 2 * across - 1 + 0.02 * Math.sin(done * 6 + fleck);
    ctx.globalAlpha = Math.sin(done * Math.PI) * speed;
    ctx.fillStyle = fleck % 3 ? "#ff8a1a" : RED;
    ctx.fillRect(x, down * 1.4 - 1 + done * (0.2 + 0.5 * speed), 0.005, 0.005 + 0.008 * speed);
  }
}
