// A clock: a pie of up to twelve segments, and then a bar. A bright edge sweeps it as it changes.

import { randomOf } from "./fire.js";
import { CYAN, NIGHT, PLATE, RED, TURN, WHITE } from "./paint.js";
import { at, during, eased, fill, middle, stroke, trace, traceCircle } from "./paint.js";
import { paintGlow, paintRipple, paintSparks } from "./paint.js";

const MOST_IN_A_PIE = 12;
const MOST_DIVIDED = 40; // a longer bar has a line at each tenth
const SWEPT_BY = 0.55;
const [HUB, RIM] = [0.16, 0.86];
const [BAR, SLANT] = [0.24, 0.07]; // half of the bar's height, and how far it leans

/** With `from`, the clock moves from so many filled segments. */
export function clockPicture(/** @type {Gauge} */ { value, limit, danger }, from = value) {
  const colour = danger || value >= limit ? RED : CYAN;
  const shareAt = (done) => (from + (value - from) * eased(during(done, 0, SWEPT_BY))) / limit;
  const isPie = limit <= MOST_IN_A_PIE;
  const shape = isPie ? PIE : BAR_SHAPE;

  function paintClock(ctx, done) {
    const [share, moving] = [shareAt(done), from !== value && done < 1];
    shape.paintBack(ctx, colour, share);
    shape.traceSpan(ctx, 0, share);
    fill(ctx, shape.light(ctx, colour));
    if (moving) {
      ctx.globalAlpha = 0.85 * (1 - during(done, SWEPT_BY, 1));
      shape.traceSpan(ctx, Math.min(from / limit, share), Math.max(from / limit, share));
      fill(ctx, value > from ? WHITE : `${colour}55`);
      ctx.globalAlpha = 1;
    }
    shape.paintFront(ctx, colour, limit);
    if (!moving) return;
    ctx.globalAlpha = 1 - during(done, SWEPT_BY, 0.8);
    trace(ctx, [shape.point(share, 0), shape.point(share, 1.12)]);
    stroke(ctx, WHITE, 0.035);
    ctx.globalAlpha = 1;
    paintSparks(ctx, colour, done, (born, i) => shape.point(shareAt(born), randomOf(i, 7) ** 0.4));
    if (isPie && value > from) paintRipple(ctx, colour, during(done, SWEPT_BY, 1), 0.96, 1.14);
  }

  function paint(ctx, width, height, done) {
    const [x, y, radius] = middle(width, height);
    const size = isPie ? radius : Math.min(width * 0.45, height * 1.6);
    at(ctx, [x, y, size], () => paintClock(ctx, done));
  }
  const label = `${isPie ? "Pie" : "Bar"}, ${value} of ${limit}`;
  return { phase: from === value ? "rest" : "fill", label, paint };
}

function lit(gradient, colour) {
  gradient.addColorStop(0, `${colour}70`);
  gradient.addColorStop(1, colour);
  return gradient;
}

const angle = (share) => (share - 0.25) * TURN;

// In each shape, `point` is a share of the way along it and a share of the way across it.
const PIE = {
  point(share, across) {
    const radius = HUB + (RIM - HUB) * across;
    return [radius * Math.cos(angle(share)), radius * Math.sin(angle(share))];
  },
  light: (ctx, colour) => lit(ctx.createRadialGradient(0, 0, HUB, 0, 0, RIM), colour),
  traceSpan(ctx, from, to) {
    ctx.beginPath();
    ctx.arc(0, 0, RIM, angle(from), angle(to));
    ctx.arc(0, 0, HUB, angle(to), angle(from), true);
  },
  paintBack(ctx, colour, share) {
    ctx.globalAlpha = share;
    paintGlow(ctx, colour, 1.2);
    ctx.globalAlpha = 1;
    traceCircle(ctx, 0.95);
    fill(ctx, NIGHT);
    PIE.traceSpan(ctx, 0, 1);
    fill(ctx, `${colour}26`);
  },
  paintFront(ctx, colour, limit) {
    for (let i = 0; i < limit; i++) {
      trace(ctx, [PIE.point(i / limit, -0.1), PIE.point(i / limit, 1.02)]);
      stroke(ctx, NIGHT, 0.06);
      trace(ctx, [PIE.point(i / limit, 1.02), PIE.point(i / limit, 1.14)]);
      stroke(ctx, colour, 0.04);
    }
    traceCircle(ctx, 0.95);
    stroke(ctx, colour, 0.03);
    traceCircle(ctx, 0.09);
    fill(ctx, PLATE);
    stroke(ctx, colour, 0.03);
  },
};

const BAR_SHAPE = {
  point: (share, across) => [2 * share - 1 + SLANT * (2 * across - 1), BAR * (1 - 2 * across)],
  light: (ctx, colour) => lit(ctx.createLinearGradient(0, BAR, 0, -BAR), colour),
  traceSpan(ctx, from, to, margin = 0) {
    const { point } = BAR_SHAPE;
    const [low, high] = [-margin, 1 + margin];
    trace(ctx, [point(from, low), point(from, high), point(to, high), point(to, low)]);
    ctx.closePath();
  },
  paintBack(ctx, colour) {
    BAR_SHAPE.traceSpan(ctx, 0, 1);
    fill(ctx, NIGHT);
    fill(ctx, `${colour}26`);
  },
  paintFront(ctx, colour, limit) {
    const parts = limit > MOST_DIVIDED ? 10 : limit;
    for (let i = 1; i < parts; i++) {
      const reach = parts === limit ? 1 : 0.25;
      trace(ctx, [BAR_SHAPE.point(i / parts, 0), BAR_SHAPE.point(i / parts, reach)]);
      stroke(ctx, NIGHT, 0.016);
    }
    BAR_SHAPE.traceSpan(ctx, -0.014, 1.014, 0.06);
    stroke(ctx, colour, 0.016);
  },
};
