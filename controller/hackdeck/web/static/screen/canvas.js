// Shows pictures on a canvas. It draws only while a picture moves, or when the canvas changes size.

import { onFontLoaded } from "./fonts.js";
import { reducedMotion } from "./pictures/paint.js";

/**
 * Gives a function that shows a picture, which moves for some seconds. The picture fills `box`,
 * and the canvas may reach beyond that.
 */
export function painter(canvas, box) {
  const ctx = canvas.getContext("2d");
  let [picture, began, seconds, frame] = [null, 0, 0, 0];

  function draw() {
    cancelAnimationFrame(frame);
    const moving = seconds && !reducedMotion.matches;
    const done = moving ? Math.min(1, (performance.now() - began) / 1000 / seconds) : 1;
    ctx.resetTransform();
    ctx.clearRect(0, 0, canvas.width, canvas.height);
    if (!picture || !box.clientWidth || !box.clientHeight) return;
    const density = canvas.width / canvas.clientWidth;
    ctx.scale(density, density);
    ctx.translate(-canvas.offsetLeft, -canvas.offsetTop);
    picture.paint(ctx, box.clientWidth, box.clientHeight, done);
    if (done < 1) frame = requestAnimationFrame(draw);
  }

  new ResizeObserver(() => {
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    draw();
  }).observe(box);
  onFontLoaded(draw);

  return (next, length = 0) => {
    [picture, began, seconds] = [next, performance.now(), length];
    canvas.dataset.phase = picture.phase;
    canvas.setAttribute("aria-label", picture.label);
    draw();
  };
}
