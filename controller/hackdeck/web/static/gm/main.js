// The GM's console: follows the deck and draws whichever tab is open.

import { byId, el, findAll } from "../shared/dom.js";
import { digits } from "../shared/time.js";
import { drawActionBar } from "./action-bar.js";
import { drawAlerts } from "./alerts.js";
import { connect, deck, preparing, sending, watch } from "./deck.js";
import { closeDialog } from "./dialog.js";
import { fetched } from "./fetched.js";
import { lastPlace, remember } from "./history.js";
import { drawLog } from "./log.js";
import { drawMore } from "./more.js";
import { drawParticipants } from "./participants.js";
import { drawMoves, drawPlay } from "./play.js";
import { drawScene } from "./scene.js";
import { drawTimers, tick } from "./timers.js";
import { button, draw } from "./widgets.js";

const TABS = {
  play: drawPlay,
  participants: drawParticipants,
  timers: drawTimers,
  scene: drawScene,
  log: drawLog,
  more: drawMore,
};
const FIRST_TAB = preparing ? "scene" : "play";
const NOT_IN_A_DRAFT = ["play", "log"];
const [main, footer] = findAll("main, footer");
const tabButtons = findAll("[data-tab]");
let { tab, game } = lastPlace;
let moves;

function drawPage(/** @type {ConsoleState} */ state) {
  const { gm } = state;
  byId("pairing").hidden = Boolean(gm);
  main.hidden = footer.hidden = byId("hands").hidden = !gm;
  if (!gm) return closeDialog();
  if (gm.number !== game) [game, tab, main.scrollTop] = [gm.number, FIRST_TAB, 0];
  remember({ tab, game });
  byId("title").textContent = state.title;
  byId("round").textContent = preparing
    ? "Preparing, unseen by the room"
    : `Round ${state.round} · ${digits(state.clock)}`;
  document.body.classList.toggle("handed-over", state.handed_over);
  draw(byId("hands"), state.handed_over, () => handsButton(state.handed_over));
  drawAlerts(state);
  for (const node of tabButtons) {
    node.setAttribute("aria-current", String(node.dataset.tab === tab));
    byId(node.dataset.tab).hidden = node.dataset.tab !== tab;
  }
  TABS[tab](state);
  drawActionBar(state, moves?.stamp === gm.stamp ? moves : null);
  tick();
}

function handsButton(handedOver) {
  if (preparing) return el("a.item", { href: "/gm" }, "To the game");
  return handedOver
    ? button(["Take back", el("small", "Players have the deck")], sending("take-back"))
    : button(["Hand over", el("small", "You have the deck")], sending("hand-over"));
}

const fetchMoves = fetched("/api/gm/moves", (answer) => {
  moves = answer;
  drawMoves(answer);
  drawActionBar(deck.state, moves);
});

document.body.classList.toggle("preparing", preparing);
for (const node of tabButtons) {
  node.hidden = preparing && NOT_IN_A_DRAFT.includes(node.dataset.tab);
  node.classList.add("harmless");
  node.onclick = () => {
    [tab, main.scrollTop] = [node.dataset.tab, 0];
    drawPage(deck.state);
  };
}

watch(drawPage);
if (!preparing) watch(({ gm }) => gm && fetchMoves());
connect((up) => {
  byId("lost").hidden = up;
  document.body.classList.toggle("lost", !up);
});
