// The animation of each kind of event. Each `yield` is a wait. `isOvertaken` says whether a newer
// move has come, in which case the tumble and any optional waits are skipped.

import { byId } from "../shared/dom.js";
import { setContent, setOutcome } from "./content.js";
import { gatheredLine, pagesOf } from "./event-pages.js";
import { write } from "./fit.js";
import { pauseReading, showEvent } from "./footer.js";
import { cards } from "./gauges.js";
import { isRoll, line, nets, readingTime, toneOf } from "./lines.js";
import { revealContent } from "./resting-content.js";
import { isRevealed } from "./reveals.js";
import { play } from "./sound.js";
import { kept, showDice } from "./tray.js";

const TUMBLE = 0.8; // close to the panel's, or the deck would give the roll away
const [STAND_OUT, BURN, CLOSE] = [0.45, 1.1, 0.35];
const LEAST_SHOWN = 0.4; // however fast lines come, nothing flashes three times in a second
const BANNER = { least: 1.5, spare: 1 };
const PAGE = { least: 1, most: 4, shared: 8 }; // the pages that are waiting share some seconds
const MOST_FOR_REVEAL = 8; // and then a roll may take its place

/** Gives a wait that lasts `seconds`, or until a message makes `unless` true. */
export const wait = (seconds, unless = () => false) => ({ seconds, unless });

/** Plays an event until its outcome shows. A pool's roll updates that pool in `gauges`. */
export function* outcome(/** @type {GameEvent} */ event, gauges, isOvertaken) {
  if (event.countdown) yield* poolRoll(event, gauges, isOvertaken);
  else if (isRoll(event)) yield* checkRoll(event, isOvertaken);
  else showEvent(event);
  if (event.cue && !event.banner) play(event.cue);
}

/** Leaves time to look at the dice, and then raises the event's banner. */
export function* finishEvent(/** @type {GameEvent} */ event, isOvertaken) {
  if (isRoll(event) && !event.countdown) {
    yield wait(LEAST_SHOWN);
    yield wait(event.banner ? 0.7 : Math.min(3.6, readingTime([event]) - 1), isOvertaken);
  }
  if (event.banner) yield* banner(event, isOvertaken);
}

function* thrown(/** @type {GameEvent} */ { thrown, dice }, isOvertaken) {
  if (!thrown || !dice.length || isOvertaken()) return;
  play("tumble");
  showDice(dice, "tumble", TUMBLE);
  yield wait(TUMBLE);
}

function* poolRoll(/** @type {GameEvent} */ event, gauges, isOvertaken) {
  const { dice, who, score } = event;
  const lost = dice.length - kept(dice).length;
  const isRolled = (gauge) => gauge.kind === "dice" && (gauge.label === who || !gauge.standalone);
  const rolled = gauges.findLast(isRolled) ?? {}; // the pool of that name, or else the game's own
  const others = cards(gauges.filter((gauge) => gauge !== rolled));
  rolled.value = dice.length - lost;
  const figure = [String(dice.length)];
  setContent({ layout: "pool-roll", label: who, dice, figure, gauges: others });
  yield* thrown(event, isOvertaken);
  showDice(dice, "landed");
  yield wait(STAND_OUT);
  showEvent(event);
  if (!lost || isOvertaken()) {
    setOutcome([score], "");
    return yield wait(0.5, isOvertaken);
  }
  play("burn");
  showDice(dice, "burn", BURN);
  setOutcome([score], "danger");
  yield wait(LEAST_SHOWN);
  yield wait(BURN - LEAST_SHOWN, isOvertaken);
  showDice(dice, "close", CLOSE);
  setOutcome([score], "");
  yield wait(CLOSE, isOvertaken);
}

function* checkRoll(/** @type {GameEvent} */ event, isOvertaken) {
  const { dice, who, score, symbols } = event;
  setContent({ layout: symbols ? "symbols" : "check", label: who, dice });
  yield* thrown(event, isOvertaken);
  showDice(dice, "landed");
  setOutcome(symbols ? nets(symbols) : [score], toneOf(event));
  showEvent(event);
}

function* banner(/** @type {GameEvent} */ event, isOvertaken) {
  write(byId("banner-words"), event.banner);
  write(byId("banner-text"), line(event, { brief: true }));
  Object.assign(byId("banner").dataset, { tone: toneOf(event), up: "" });
  play(event.cue || "alarm");
  pauseReading(BANNER.least + BANNER.spare);
  yield wait(BANNER.least);
  yield wait(BANNER.spare, isOvertaken);
  delete byId("banner").dataset.up;
  yield wait(LEAST_SHOWN);
}

export function* revealed(text) {
  setContent(revealContent());
  yield wait(Math.min(MOST_FOR_REVEAL, readingTime([{ who: text }])), () => !isRevealed(text));
}

/** Shows one page of gathered events. `rest` are those for later pages. */
export function* page(events, rest, isOvertaken) {
  const label = rest.length ? `Catching up: ${rest.length} to go` : "Just now";
  setContent({ layout: "gathered", label, prose: events.map(gatheredLine) });
  play((events.findLast(({ banner }) => banner) ?? events.findLast(({ cue }) => cue))?.cue);
  const share = PAGE.shared / (pagesOf(rest) + 1);
  yield wait(Math.max(PAGE.least, Math.min(PAGE.most, share)));
  if (!rest.length) yield wait(Math.min(PAGE.shared, readingTime(events) - PAGE.most), isOvertaken);
}
