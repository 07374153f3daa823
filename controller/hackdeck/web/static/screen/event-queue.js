// Decides what is shown. Events wait in one queue, and every one of them is drawn. A new view is
// held back until its dice have landed, so that it does not give their result away.

import { finishEvent, lowerBanner, outcome, page, revealed } from "./animations.js";
import { setTimers } from "./clock.js";
import { setContent } from "./content.js";
import { merged, nextPage } from "./event-pages.js";
import { beginMove, restore, secondsUntilRoom, takeUnread } from "./footer.js";
import { drawFrame } from "./frame.js";
import { gaugesOf } from "./gauges.js";
import { notePlayed } from "./item-content.js";
import { setItems } from "./items.js";
import { isDrawn, isEnding, isRoll, needsContentArea } from "./lines.js";
import { lastOf } from "./lists.js";
import { restingContent, revealContent } from "./resting-content.js";
import { addReveal, clearReveals, isRevealed, keepReveals } from "./reveals.js";
import { trackerAnimation } from "./tracker-animations.js";
import { wait } from "./waits.js";

const MOST_WAITING = 8; // any more events than this are gathered into pages
const MOST_OVERTAKEN = 3; // and so are more rolls, banners and reveals that newer moves wait behind
const MOST_REDRAWS = 4; // in any second, so that quick lines cannot make the page flash

// Each entry has an `event`, the number of its `move`, and the message that came `before` it.
let queue = [];
let gathered = []; // events that wait to be shown a page at a time, without dice
let rolling = null; // the entry whose dice have yet to land
/** @type {{ view: View, at: number }} */
let latest = null; // the newest message, and when it came
let published = latest; // the newest message that the table may see
let gauges = []; // the game's own, as the table last saw them
let lastBeat = null; // the number of the last beat received
let moves = 0;
let playing = false;
let startsAfresh = true; // whether the next message is shown as it would be on a new page
let showingEvent = false; // whether an event fills the content area
let revealing = false; // whether that event is revealed text, whose count must stay up to date
let redraws = [];
let redrawLater = 0;
let checkWait = () => {}; // ends the current wait early if it is no longer needed

/** After a lost link, missed events are skipped: the deck may have numbered its beats afresh. */
export function resetBeats() {
  lastBeat = null;
}

/** Drops what is being played and all that waits, since it will be old news when the page wakes. */
export function dropEvents() {
  [queue, gathered, startsAfresh] = [[], [], true];
  checkWait();
  clearReveals();
  lowerBanner();
}

export function receive(/** @type {View} */ view) {
  const before = latest;
  latest = { view, at: performance.now() };
  if (lastBeat === null) resume(view);
  else enqueue(view, before);
  lastBeat = lastOf(view.beats)?.number ?? 0;
  checkWait();
  runQueue();
  redraw();
}

function resume(/** @type {View} */ view) {
  const { beats, recent } = view;
  const lists = beats.map(({ events }) => events.filter(isDrawn));
  if (!playing) restore(beats.length ? lists : [recent.slice(-1).map((who) => ({ who }))]);
  if (startsAfresh) lastOf(lists)?.forEach(({ reveals }) => reveals && addReveal(reveals, moves));
  startsAfresh = false;
  withdrawReveals(view.revealed);
}

function enqueue(/** @type {View} */ view, before) {
  const fresh = view.beats.filter(({ number }) => number > lastBeat);
  /** @type {Partial<GameEvent>[][]} */
  const lists = fresh.map(({ events }) => events.filter(isDrawn)).filter(({ length }) => length);
  const lost = fresh.length && fresh[0].number - lastBeat - 1;
  if (lost) lists.unshift([{ who: `Earlier moves that are only in the log: ${lost}` }]);
  if (!lists.length && (view.asking || view.on_break)) moves += 1;
  lists.forEach((events, index) => {
    const move = ++moves;
    // A line that waited for dice or a choice goes on from what it has told already.
    const goesOn = !index && Boolean(before.view.asking?.after) && events[0].cue !== "undo";
    queue.push(...events.map((event, i) => ({ event, move, before, begins: !i && !goesOn })));
  });
  if (lists.flat().some(({ cue }) => cue === "undo")) withdrawReveals(view.revealed);
}

/** Text that the GM takes back leaves at once, read or not. */
function withdrawReveals(texts) {
  const stands = ({ reveals }) => !reveals || texts.includes(reveals);
  queue = queue.filter(({ event }) => stands(event));
  gathered = gathered.filter(stands);
  keepReveals(texts);
}

function redraw() {
  clearTimeout(redrawLater);
  const message = (rolling ?? queue.find(({ event }) => isRoll(event)))?.before ?? latest;
  if (showingEvent && message === published) return;
  const now = performance.now();
  redraws = redraws.filter((at) => at > now - 1000);
  if (redraws.length >= MOST_REDRAWS) {
    redrawLater = setTimeout(redraw, redraws[0] + 1001 - now);
    return;
  }
  redraws.push(now);
  if (message !== published) gauges = gaugesOf(message.view);
  published = message;
  const [{ view, at }, pending] = [message, queue.map(({ event }) => event)];
  drawFrame(view);
  setTimers(view, at);
  setItems(view, message === latest ? pending : []);
  notePlayed(view);
  const ending = pending.some(isEnding) ? null : view.ending;
  if (!showingEvent) setContent(restingContent({ ...view, ending }, redraw));
  else if (revealing) setContent(revealContent(gauges));
}

/** Plays the queue. Each `yield` gives the seconds to wait, and what would end the wait early. */
async function runQueue() {
  if (playing) return;
  playing = true;
  try {
    for (const { seconds, unless } of playQueue()) {
      if (seconds <= 0 || unless()) continue;
      await new Promise((resolve) => {
        setTimeout(resolve, seconds * 1000);
        checkWait = () => (startsAfresh || unless()) && resolve(null);
      });
      if (startsAfresh) break;
    }
  } finally {
    [playing, rolling, revealing] = [false, null, false];
    showRestingContent();
  }
}

function showRestingContent() {
  if (!showingEvent) return;
  showingEvent = false;
  redraw();
}

function* playQueue() {
  while (queue.length || gathered.length) {
    if (gathered.length || isFarBehind()) yield* playPage();
    else if (queue[0].begins && secondsUntilRoom() > 0) yield wait(secondsUntilRoom(), isFarBehind);
    else yield* playEvent(queue.shift());
  }
}

function isFarBehind() {
  const overtaken = queue.filter(({ event, move }) => needsContentArea(event) && move < moves);
  return queue.length > MOST_WAITING || overtaken.length > MOST_OVERTAKEN;
}

const fillsContentArea = (event) =>
  isRoll(event) || isEnding(event) || Boolean(trackerAnimation(event));
const isOnlyALine = (event) => !needsContentArea(event) && !fillsContentArea(event);

function* playEvent(entry) {
  const { event, move, begins } = entry;
  const isOvertaken = () => move < moves;
  if (begins) beginMove(event);
  if (isRoll(event)) {
    rolling = entry;
    clearReveals();
  }
  showingEvent ||= fillsContentArea(event);
  yield* outcome(event, gauges, isOvertaken);
  if (rolling) {
    rolling = null;
    redraw();
  }
  while (!event.banner && queue[0]?.move === move && isOnlyALine(queue[0].event)) {
    yield* outcome(queue.shift().event, gauges, isOvertaken);
  }
  yield* finishEvent(event, isOvertaken, () => isEnding(event) && showRestingContent());
  if (event.reveals) {
    [showingEvent, revealing] = [true, true];
    addReveal(event.reveals, move);
    yield* revealed(event.reveals, gauges);
    revealing = false;
    if (!isRevealed(event.reveals)) showRestingContent();
  }
}

function* playPage() {
  // An ending that still stands is never only a line, so it is played after the pages.
  const endings = latest.view.ending ? queue.filter(({ event }) => isEnding(event)).slice(-1) : [];
  const entries = queue.filter((entry) => entry !== endings[0]);
  queue = endings;
  if (entries.length) gather(entries);
  [showingEvent, published] = [true, null];
  const [shown, rest] = nextPage(gathered);
  gathered = rest;
  redraw();
  yield* page(shown, rest, () => queue.length > 0 || Boolean(latest.view.asking));
  // A page hides the footer, where the next events' lines will be.
  if (!gathered.length && !isFarBehind()) showRestingContent();
}

/** Skips the entries' dice, and leaves the footer and the reveals as playing them would have. */
function gather(entries) {
  const events = entries.map(({ event }) => event);
  gathered = merged([...(gathered.length ? gathered : takeUnread()), ...events]);
  const lists = [];
  for (const { event, move, begins } of entries) {
    if (begins || !lists.length) lists.push([]);
    lastOf(lists).push(event);
    if (isRoll(event)) clearReveals();
    if (event.reveals) addReveal(event.reveals, move);
  }
  restore(lists);
}
