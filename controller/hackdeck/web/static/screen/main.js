import { follow } from "../shared/link.js";
import { stopTimers } from "./clock.js";
import { forget, receive } from "./director.js";
import { $ } from "./dom.js";

document.documentElement.classList.toggle(
  "overlay",
  new URLSearchParams(location.search).has("overlay"),
);

follow("/api/events?players", {
  onState: receive,
  onLink(up) {
    $("link").hidden = up;
    document.body.dataset.link = up ? "up" : "lost";
    if (up) forget();
    else stopTimers();
  },
});
