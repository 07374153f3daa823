// The tray is the part of the content area that holds dice, or a tracker's picture.

import { byId } from "../shared/dom.js";
import { painter } from "./canvas.js";
import { dicePicture } from "./pictures/dice.js";

export const showPicture = painter(byId("dice"), byId("tray"));
export const showDice = (dice, phase, seconds = 0) =>
  showPicture(dicePicture(dice, phase), seconds);
