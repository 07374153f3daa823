// The stage: one large thing at a time, with a label over it and a caption under it.

import { $, write } from "./dom.js";
import { showDice } from "./tray.js";

/** `scene` picks the layout in stage.css. */
export function setStage({
  scene,
  label = "",
  figure = [],
  prose = [],
  caption,
  tone = "",
  dice = [],
  gauges = [],
}) {
  document.body.dataset.scene = scene;
  Object.assign($("stage").dataset, {
    tone,
    dice: dice.length > 3 ? "many" : dice.length ? "few" : "none",
  });
  $("gauges").replaceChildren(...gauges);
  write($("label"), label);
  write($("caption"), caption);
  write($("figure"), ...figure);
  write($("prose"), ...prose);
  showDice(dice);
}

export function setOutcome(figure, tone) {
  $("stage").dataset.tone = tone;
  write($("figure"), ...figure);
}
