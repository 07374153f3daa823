// The big screen: follows the deck, and says when the link is lost.

import { byId } from "../shared/dom.js";
import { follow } from "../shared/link.js";
import { stopTimers } from "./clock.js";
import { dropEvents, receive, resetBeats } from "./event-queue.js";
import { fitPage } from "./fit.js";
import { isOn } from "./sound.js";

const isOverlay = new URLSearchParams(location.search).has("overlay");
const upright = matchMedia("(orientation: portrait)");

/** Each shape of page has a style sheet of the same name. */
function setShape() {
  const shape = isOverlay ? "overlay" : upright.matches ? "stacked" : "wide";
  document.documentElement.className = shape;
  fitPage();
}
setShape();
upright.addEventListener("change", setShape);

follow("/api/events?players", {
  onState: receive,
  onLink(up) {
    byId("link").hidden = up;
    document.body.dataset.link = up ? "up" : "lost";
    if (up) resetBeats();
    else stopTimers();
  },
  onSleep() {
    stopTimers();
    dropEvents();
  },
  isHeard: isOn,
});
