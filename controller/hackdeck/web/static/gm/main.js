// The GM's console: follows the deck and draws whichever tab is open.

import { byId, findAll } from "../shared/dom.js";
import { digits } from "../shared/time.js";
import { drawActionBar } from "./action-bar.js";
import { drawAlerts } from "./alerts.js";
import { connect, deck, newestOnly, stamp, watch } from "./deck.js";
import { closeDialog } from "./dialog.js";
import { drawLog } from "./log.js";
import { drawMore } from "./more.js";
import { drawParticipants } from "./participants.js";
import { drawMoves, drawPlay } from "./play.js";
import { drawTimers, tick } from "./timers.js";

const TABS = {
  play: drawPlay,
  participants: drawParticipants,
  timers: drawTimers,
  log: drawLog,
  more: drawMore,
};
const [main, footer] = findAll("main, footer");
const tabButtons = findAll("[data-tab]");
let tab = "play";
let game;
let moves;
const askNewest = newestOnly();

function drawPage(/** @type {ConsoleState} */ state) {
  const { gm } = state;
  byId("pairing").hidden = Boolean(gm);
  main.hidden = footer.hidden = !gm;
  if (!gm) return closeDialog();
  if (gm.number !== game) [game, tab, main.scrollTop] = [gm.number, "play", 0];
  byId("title").textContent = state.title;
  byId("round").textContent = `Round ${state.round} · ${digits(state.clock)}`;
  drawAlerts(state);
  for (const button of tabButtons) {
    button.setAttribute("aria-current", String(button.dataset.tab === tab));
    byId(button.dataset.tab).hidden = button.dataset.tab !== tab;
  }
  TABS[tab](state);
  drawActionBar(state, moves?.stamp === gm.stamp ? moves : null);
  tick();
}

/** Odds can be slow to work out, so they are fetched after the state that they belong to. */
async function fetchMoves(/** @type {ConsoleState} */ { gm }) {
  const answer = gm && (await askNewest("/api/gm/moves"));
  if (!answer?.moves || gm.stamp !== stamp()) return;
  moves = { ...answer, stamp: gm.stamp };
  drawMoves(answer);
  drawActionBar(deck.state, moves);
}

for (const button of tabButtons) {
  button.classList.add("harmless");
  button.onclick = () => {
    [tab, main.scrollTop] = [button.dataset.tab, 0];
    drawPage(deck.state);
  };
}

watch(drawPage);
watch(fetchMoves);
connect((up) => {
  byId("lost").hidden = up;
  document.body.classList.toggle("lost", !up);
});
