// The animation of each kind of event. Each `yield` is a wait. `isOvertaken` says whether a newer
// move has come, in which case the tumble and any optional waits are skipped.

import { byId } from "../shared/dom.js";
import { painter } from "./canvas.js";
import { setContent, setOutcome } from "./content.js";
import { gatheredLine, pagesOf } from "./event-pages.js";
import { write } from "./fit.js";
import { pauseReading, showEvent } from "./footer.js";
import { itemOf } from "./items.js";
import { isEnding, isRoll, line, nets, readingTime, toneOf } from "./lines.js";
import { endingPicture } from "./pictures/ending.js";
import { revealContent } from "./resting-content.js";
import { isRevealed } from "./reveals.js";
import { play } from "./sound.js";
import { thrown, trackerAnimation } from "./tracker-animations.js";
import { showDice } from "./tray.js";
import { LEAST_SHOWN, wait } from "./waits.js";

const BANNER = { least: 1.5, spare: 1, ending: 3.6 };
const PAGE = { least: 1, most: 4, shared: 8 }; // the pages that are waiting share some seconds
const MOST_IN_A_COLUMN = 8;
const MOST_FOR_REVEAL = 8; // and then a roll may take its place

const showBehindBanner = painter(byId("ending"), byId("ending-box"));

/** Plays an event until its outcome shows. The roll of a game's pool updates it in `gauges`. */
export function* outcome(/** @type {GameEvent} */ event, gauges, isOvertaken) {
  const animation = trackerAnimation(event);
  if (animation) return yield* animation(event, gauges, isOvertaken);
  if (isRoll(event)) yield* checkRoll(event, isOvertaken);
  else showEvent(event);
  if (event.cue && !event.banner) play(event.cue);
}

/** Leaves time to look at the dice, and then raises the event's banner. See `banner` for `onCovered`. */
export function* finishEvent(/** @type {GameEvent} */ event, isOvertaken, onCovered) {
  if (isRoll(event) && !trackerAnimation(event)) {
    yield wait(LEAST_SHOWN);
    yield wait(event.banner ? 0.7 : Math.min(3.6, readingTime([event]) - 1), isOvertaken);
  }
  if (event.banner) yield* banner(event, isOvertaken, onCovered);
}

function* checkRoll(/** @type {GameEvent} */ event, isOvertaken) {
  const { dice, who, score, symbols } = event;
  const own = itemOf(event); // one of the GM's own checks
  const against = own ? { item: who, caption: `${own.about} · ${own.standing}` } : {};
  setContent({ layout: symbols ? "symbols" : "check", label: who, dice, ...against });
  yield* thrown(event, isOvertaken);
  showDice(dice, "landed");
  setOutcome(symbols ? nets(symbols) : [score], toneOf(event));
  showEvent(event);
}

/** `onCovered` is called while the banner hides the page. An ending's has a picture, and is longer. */
function* banner(/** @type {GameEvent} */ event, isOvertaken, onCovered) {
  const ending = isEnding(event) ? event.cue : "";
  const seconds = ending ? BANNER.ending : BANNER.least + BANNER.spare;
  write(byId("banner-words"), event.banner);
  write(byId("banner-text"), line(event, { brief: true }));
  Object.assign(byId("banner").dataset, { tone: toneOf(event), ending, up: "" });
  if (ending) showBehindBanner(endingPicture(ending === "won"), seconds + LEAST_SHOWN);
  play(event.cue || "alarm");
  pauseReading(seconds);
  yield wait(BANNER.least);
  onCovered();
  yield wait(seconds - BANNER.least, isOvertaken);
  lowerBanner();
  yield wait(LEAST_SHOWN);
}

export const lowerBanner = () => delete byId("banner").dataset.up;

export function* revealed(text, gauges) {
  setContent(revealContent(gauges));
  yield wait(Math.min(MOST_FOR_REVEAL, readingTime([{ who: text }])), () => !isRevealed(text));
}

/** Shows one page of gathered events. `rest` are those for later pages. */
export function* page(events, rest, isOvertaken) {
  const label = rest.length ? `Catching up: ${rest.length} to go` : "Just now";
  byId("prose").classList.toggle("long", events.length > MOST_IN_A_COLUMN);
  setContent({ layout: "gathered", label, prose: events.map(gatheredLine) });
  const newest = [...events].reverse();
  play((newest.find(({ banner }) => banner) ?? newest.find(({ cue }) => cue))?.cue);
  const share = PAGE.shared / (pagesOf(rest) + 1);
  yield wait(Math.max(PAGE.least, Math.min(PAGE.most, share)));
  if (!rest.length) yield wait(Math.min(PAGE.shared, readingTime(events) - PAGE.most), isOvertaken);
}
