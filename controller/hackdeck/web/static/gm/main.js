// The GM's console: follows the deck and draws whichever tab is open.

import { digits } from "../shared/time.js";
import { drawAlerts } from "./alerts.js";
import { drawCast } from "./cast.js";
import { connect, deck, newestOnly, stamp, watch } from "./deck.js";
import { drawDock } from "./dock.js";
import { byId } from "./dom.js";
import { drawLog } from "./log.js";
import { drawMore } from "./more.js";
import { drawMoves, drawPlay } from "./play.js";
import { closeSheet } from "./sheet.js";
import { drawTimers, tick } from "./timers.js";

const TABS = { play: drawPlay, cast: drawCast, timers: drawTimers, log: drawLog, more: drawMore };
const [main, footer] = ["main", "footer"].map((tag) => document.querySelector(tag));
const tabButtons = document.querySelectorAll("[data-tab]");
let tab = "play";
let game;
let judged;
const askNewest = newestOnly();

function drawPage(state) {
  const { gm } = state;
  byId("pairing").hidden = Boolean(gm);
  main.hidden = footer.hidden = !gm;
  if (!gm) return closeSheet();
  if (gm.number !== game) [game, tab, main.scrollTop] = [gm.number, "play", 0];
  byId("title").textContent = state.title;
  byId("round").textContent = `Round ${state.round} · ${digits(state.clock)}`;
  drawAlerts(state);
  for (const button of tabButtons) {
    button.setAttribute("aria-current", button.dataset.tab === tab);
    byId(button.dataset.tab).hidden = button.dataset.tab !== tab;
  }
  TABS[tab](state);
  drawDock(state, judged?.stamp === gm.stamp ? judged : null);
  tick();
}

/** Odds can take long, so they follow the state that they belong to. */
async function judgeMoves({ gm }) {
  const answer = gm && (await askNewest("/api/gm/moves"));
  if (!answer?.moves || gm.stamp !== stamp()) return;
  judged = { ...answer, stamp: gm.stamp };
  drawMoves(answer);
  drawDock(deck.state, judged);
}

for (const button of tabButtons) {
  button.classList.add("free");
  button.onclick = () => {
    [tab, main.scrollTop] = [button.dataset.tab, 0];
    drawPage(deck.state);
  };
}

watch(drawPage);
watch(judgeMoves);
connect((up) => {
  byId("lost").hidden = up;
  document.body.classList.toggle("lost", !up);
});
