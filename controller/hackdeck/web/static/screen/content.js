// The content area shows one large thing at a time, with a label over it and a caption under it.

import { byId } from "../shared/dom.js";
import { fitPage, write } from "./fit.js";
import { markLarge } from "./items.js";
import { dicePicture } from "./pictures/dice.js";
import { showPicture } from "./tray.js";

/** `layout` names one of the layouts in layouts.css, and `item` the tracker or check on show. */
export function setContent({ layout, label = "", caption = "", tone = "", ...parts }) {
  const { figure = [], prose = [], dice = [], gauges = [], item = "" } = parts;
  const picture = parts.picture ?? dicePicture(dice);
  document.body.dataset.layout = layout;
  byId("content").dataset.dice = picture.fills ?? "few";
  byId("content").classList.toggle("item", Boolean(item));
  byId("content").classList.toggle("cards", gauges.length > 0);
  const mayBeBeside = gauges.length > 0 && (layout === "gauge" || layout === "tracker");
  byId("content").classList.toggle("beside", mayBeBeside);
  byId("content").classList.toggle("counts", figure.length > 0);
  markLarge(item);
  byId("gauges").replaceChildren(...gauges);
  write(byId("label"), label);
  setCaption(caption);
  setOutcome(figure, tone);
  write(byId("prose"), ...prose);
  showPicture(picture);
  fitPage();
}

export const setCaption = (caption) => write(byId("caption"), caption);

export function setOutcome(figure, tone) {
  byId("content").dataset.tone = tone;
  write(byId("figure"), ...figure);
}
