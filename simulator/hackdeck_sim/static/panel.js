// Draws the deck's panel, pixel by pixel.

import { byId } from "./shared/dom.js";

const [WIDTH, HEIGHT, PITCH] = [128, 64, 9];
const DIMMEST = 0.45; // an OLED at contrast 0 is dim, not dark

const canvas = /** @type {HTMLCanvasElement} */ (byId("panel"));
Object.assign(canvas, { width: WIDTH * PITCH, height: HEIGHT * PITCH });
const ctx = canvas.getContext("2d");
let shown = "";

export function showPanel({ pixels, contrast, lit }) {
  canvas.style.opacity = String(lit ? DIMMEST + (1 - DIMMEST) * Math.sqrt(contrast / 255) : 0);
  if (pixels === shown) return;
  const bytes = atob((shown = pixels));
  ctx.clearRect(0, 0, canvas.width, canvas.height);
  ctx.fillStyle = "#a5fbff";
  for (let dot = 0; dot < WIDTH * HEIGHT; dot++) {
    if (!(bytes.charCodeAt(dot >> 3) & (0x80 >> (dot % 8)))) continue;
    ctx.fillRect((dot % WIDTH) * PITCH, Math.floor(dot / WIDTH) * PITCH, PITCH, PITCH);
  }
}
