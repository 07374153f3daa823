// The content area shows one large thing at a time, with a label over it and a caption under it.

import { byId } from "../shared/dom.js";
import { write } from "./fit.js";
import { showDice } from "./tray.js";

/** `layout` names one of the layouts in layouts.css. */
export function setContent({ layout, label = "", caption = "", tone = "", ...parts }) {
  const { figure = [], prose = [], dice = [], gauges = [] } = parts;
  document.body.dataset.layout = layout;
  byId("content").dataset.dice = dice.length > 3 ? "many" : dice.length ? "few" : "none";
  byId("gauges").replaceChildren(...gauges);
  write(byId("label"), label);
  write(byId("caption"), caption);
  setOutcome(figure, tone);
  write(byId("prose"), ...prose);
  showDice(dice);
}

export function setOutcome(figure, tone) {
  byId("content").dataset.tone = tone;
  write(byId("figure"), ...figure);
}
