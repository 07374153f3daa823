// The panel, dot by dot.

import { $ } from "./wire.js";

const [WIDTH, HEIGHT, PITCH] = [128, 64, 9];
const DIMMEST = 0.45; // an OLED at contrast 0 is dim, not dark

const canvas = Object.assign($("glass"), { width: WIDTH * PITCH, height: HEIGHT * PITCH });
const pen = canvas.getContext("2d");
let shown = "";

export function showGlass({ glass, contrast, lit }) {
  canvas.style.opacity = lit ? DIMMEST + (1 - DIMMEST) * Math.sqrt(contrast / 255) : 0;
  if (glass === shown) return;
  const bytes = atob((shown = glass));
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.fillStyle = "#a5fbff";
  for (let dot = 0; dot < WIDTH * HEIGHT; dot++) {
    if (!(bytes.charCodeAt(dot >> 3) & (0x80 >> (dot % 8)))) continue;
    pen.fillRect((dot % WIDTH) * PITCH, Math.floor(dot / WIDTH) * PITCH, PITCH, PITCH);
  }
}
