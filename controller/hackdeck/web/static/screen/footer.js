// The footer: the whole of the last move, and any earlier line that still needs time to be read.

import { $, make, write } from "./dom.js";
import { isDetail, letters, line, readingTime } from "./lines.js";

const MOST_LINES = 8;
const LONGEST_READ = 10; // seconds
const MOST_UNREAD = { lines: 3, letters: 240 }; // any more, and the next move has to wait

// Each has an `event` and the time that it will have been `readBy`. It may be from an `earlier`
// move, and is `past` if it leaves once it has been read.
let told = [];
let keepsOutcomes = false; // the move so far is only details, so the last outcomes stay beside it
let wake = 0;

const isUnread = ({ readBy }) => readBy > performance.now();
const eventsOf = (some) => some.map(({ event }) => event);

export function beginMove(first) {
  keepsOutcomes = isDetail(first);
  for (const one of told) {
    one.earlier = true;
    one.past ||= !keepsOutcomes || isDetail(one.event);
  }
  draw();
}

export function tell(event) {
  add(event);
  const thisMove = told.filter((one) => !one.earlier && (isUnread(one) || one.event === event));
  const seconds = event.reveals ? 0 : Math.min(LONGEST_READ, readingTime(eventsOf(thisMove)));
  told.at(-1).readBy = performance.now() + seconds * 1000;
  draw();
}

function add(event) {
  if (keepsOutcomes && !isDetail(event)) {
    keepsOutcomes = false;
    for (const one of told) one.past ||= one.earlier;
  }
  // An event that was told while its line waited comes again once it has an outcome.
  const last = told.at(-1);
  const grew = ({ who, working, outcome }) =>
    who && who === event.who && working === event.working && !outcome && event.outcome;
  if (last && !last.earlier && grew(last.event)) told.pop();
  told.push({ event, readBy: 0, past: false, earlier: false });
}

/** Stands as it would after these moves, each a list of events that needs no more reading. */
export function restore(moves) {
  const last = moves.findLastIndex((events) => !events.every(isDetail));
  const details = moves.slice(last + 1).findLast(({ length }) => length) ?? [];
  const outcomes = last < 0 ? eventsOf(told.filter(({ past }) => !past)) : moves[last];
  const events = [...outcomes.filter((event) => !details.length || !isDetail(event)), ...details];
  told = events.map((event) => ({ event, readBy: 0, past: false, earlier: false }));
  keepsOutcomes = false;
  draw();
}

export function secondsUntilRoom() {
  const unread = told.filter(isUnread);
  if (unread.length <= MOST_UNREAD.lines && letters(eventsOf(unread)) <= MOST_UNREAD.letters)
    return 0;
  return (Math.min(...unread.map(({ readBy }) => readBy)) + 1 - performance.now()) / 1000;
}

/** The events that still need reading, for the caller to show somewhere else. */
export function takeUnread() {
  const unread = told.filter(isUnread);
  unread.forEach((one) => (one.readBy = 0));
  return eventsOf(unread);
}

/** Time under a banner does not count as time to read. */
export function cover(seconds) {
  told.filter(isUnread).forEach((one) => (one.readBy += seconds * 1000));
}

function draw() {
  clearTimeout(wake);
  told = told.filter((one) => !one.past || isUnread(one));
  // Revealed text has had the stage, so it is left out when there is anything else to tell.
  const others = told.filter(({ event }) => !event.reveals);
  const all = others.length ? others : told.slice(-1);
  const spare = all.filter((one) => !isUnread(one));
  const byNeed = [...spare.filter(({ event }) => isDetail(event)), ...spare];
  const left = new Set([...new Set(byNeed)].slice(0, Math.max(0, all.length - MOST_LINES)));
  const lines = all.filter((one) => !left.has(one)).map(({ event }) => line(event));
  const unread = told.filter(isUnread).map(({ readBy }) => readBy);
  document.body.classList.toggle("unread", unread.length > 0);
  write($("event"), left.size && make("p", "line detail", `+${left.size} more`), ...lines);
  if (unread.length) wake = setTimeout(draw, Math.min(...unread) + 1 - performance.now());
}
