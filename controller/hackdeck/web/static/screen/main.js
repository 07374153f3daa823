// The big screen: follows the deck, and says when the link is lost.

import { byId } from "../shared/dom.js";
import { follow } from "../shared/link.js";
import { stopTimers } from "./clock.js";
import { receive, resetBeats } from "./event-queue.js";

const isOverlay = new URLSearchParams(location.search).has("overlay");
document.documentElement.classList.toggle("overlay", isOverlay);

follow("/api/events?players", {
  onState: receive,
  onLink(up) {
    byId("link").hidden = up;
    document.body.dataset.link = up ? "up" : "lost";
    if (up) resetBeats();
    else stopTimers();
  },
});
