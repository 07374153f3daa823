// An event as a run of moments. Each `yield` is a wait. `isOvertaken` says that a newer move has
// come, which skips the dice and whatever time is spare.

import { $, write } from "./dom.js";
import { cover, tell } from "./footer.js";
import { gatheredLine, pagesOf } from "./gathering.js";
import { cards } from "./gauges.js";
import { isRoll, line, nets, readingTime, toneOf } from "./lines.js";
import { isRevealed } from "./reveals.js";
import { revealStage } from "./scenes.js";
import { play } from "./sound.js";
import { setOutcome, setStage } from "./stage.js";
import { kept, showDice } from "./tray.js";

const TUMBLE = 0.8; // close to the panel's, or the deck would give the roll away
const [STAND_OUT, BURN, CLOSE] = [0.45, 1.1, 0.35];
const LEAST_SHOWN = 0.4; // however fast lines come, nothing flashes three times in a second
const BANNER = { least: 1.5, spare: 1 };
const PAGE = { least: 1, most: 4, shared: 8 }; // the pages that are waiting share some seconds
const MOST_FOR_REVEAL = 8; // and then a roll may take its place

/** Lasts `seconds`, or until a message makes `unless` true. */
export const wait = (seconds, unless = () => false) => ({ seconds, unless });

/** Plays until the outcome is known to all. `gauges` are as last seen, and are kept up to date. */
export function* outcome(event, gauges, isOvertaken) {
  if (event.countdown) yield* poolRoll(event, gauges, isOvertaken);
  else if (isRoll(event)) yield* checkRoll(event, isOvertaken);
  else tell(event);
  if (event.cue && !event.banner) play(event.cue);
}

/** Leaves time to look at the dice, and then raises the event's banner. */
export function* aftermath(event, isOvertaken) {
  if (isRoll(event) && !event.countdown) {
    yield wait(LEAST_SHOWN);
    yield wait(event.banner ? 0.7 : Math.min(3.6, readingTime([event]) - 1), isOvertaken);
  }
  if (event.banner) yield* banner(event, isOvertaken);
}

function* thrown({ thrown, dice }, isOvertaken) {
  if (!thrown || !dice.length || isOvertaken()) return;
  play("tumble");
  showDice(dice, "tumble", TUMBLE);
  yield wait(TUMBLE);
}

function* poolRoll(event, gauges, isOvertaken) {
  const { dice, who, score } = event;
  const lost = dice.length - kept(dice).length;
  const isRolled = ({ kind, label, free }) => kind === "dice" && (label === who || !free);
  const rolled = gauges.findLast(isRolled) ?? {}; // a free pool by its name, or else the game's own
  const others = cards(gauges.filter((gauge) => gauge !== rolled));
  rolled.value = dice.length - lost;
  setStage({ scene: "pool-roll", label: who, dice, figure: [String(dice.length)], gauges: others });
  yield* thrown(event, isOvertaken);
  showDice(dice, "landed");
  yield wait(STAND_OUT);
  tell(event);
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

function* checkRoll(event, isOvertaken) {
  const { dice, who, score, symbols } = event;
  setStage({ scene: symbols ? "symbols" : "check", label: who, dice });
  yield* thrown(event, isOvertaken);
  showDice(dice, "landed");
  setOutcome(symbols ? nets(symbols) : [score], toneOf(event));
  tell(event);
}

function* banner(event, isOvertaken) {
  write($("banner-words"), event.banner);
  write($("banner-text"), line(event, { brief: true }));
  Object.assign($("banner").dataset, { tone: toneOf(event), up: "" });
  play(event.cue || "alarm");
  cover(BANNER.least + BANNER.spare);
  yield wait(BANNER.least);
  yield wait(BANNER.spare, isOvertaken);
  delete $("banner").dataset.up;
  yield wait(LEAST_SHOWN);
}

export function* revealed(text) {
  setStage(revealStage());
  yield wait(Math.min(MOST_FOR_REVEAL, readingTime([{ who: text }])), () => !isRevealed(text));
}

/** A page of gathered events. `rest` are those for later pages. */
export function* page(events, rest, isOvertaken) {
  const label = rest.length ? `Catching up: ${rest.length} to go` : "Just now";
  setStage({ scene: "gathered", label, prose: events.map(gatheredLine) });
  play((events.findLast(({ banner }) => banner) ?? events.findLast(({ cue }) => cue))?.cue);
  const share = PAGE.shared / (pagesOf(rest) + 1);
  yield wait(Math.max(PAGE.least, Math.min(PAGE.most, share)));
  if (!rest.length) yield wait(Math.min(PAGE.shared, readingTime(events) - PAGE.most), isOvertaken);
}
