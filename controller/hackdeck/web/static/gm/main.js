// The GM's console: follows the deck and draws whichever tab is open.

import { digits } from "../shared/time.js";
import { drawCast } from "./cast.js";
import { connect, deck, watch } from "./deck.js";
import { drawDock } from "./dock.js";
import { byId, draw, el } from "./dom.js";
import { drawLog } from "./log.js";
import { drawMore } from "./more.js";
import { drawPlay } from "./play.js";
import { closeSheet } from "./sheet.js";
import { drawTimers, tick } from "./timers.js";

const TABS = { play: drawPlay, cast: drawCast, timers: drawTimers, log: drawLog, more: drawMore };
const [main, footer] = ["main", "footer"].map((tag) => document.querySelector(tag));
const tabButtons = document.querySelectorAll("[data-tab]");
let tab = "play";
let game;

function drawPage(state) {
  const { gm } = state;
  byId("pairing").hidden = Boolean(gm);
  main.hidden = footer.hidden = !gm;
  if (!gm) return closeSheet();
  if (gm.number !== game) [game, tab, main.scrollTop] = [gm.number, "play", 0];
  byId("title").textContent = state.title;
  byId("round").textContent = `Round ${state.round} · ${digits(state.clock)}`;
  draw(byId("warnings"), warnings(state), () => warnings(state).map((w) => el("p.warning", w)));
  for (const button of tabButtons) {
    button.setAttribute("aria-current", button.dataset.tab === tab);
    byId(button.dataset.tab).hidden = button.dataset.tab !== tab;
  }
  TABS[tab](state);
  drawDock(state);
  tick();
}

const warnings = ({ on_break, gm }) =>
  [
    on_break && "On a break: live timers wait.",
    gm.trouble && `The game is not being saved: ${gm.trouble}.`,
  ].filter(Boolean);

for (const button of tabButtons) {
  button.classList.add("free");
  button.onclick = () => {
    [tab, main.scrollTop] = [button.dataset.tab, 0];
    drawPage(deck.state);
  };
}

watch(drawPage);
connect((up) => {
  byId("lost").hidden = up;
  document.body.classList.toggle("lost", !up);
});
