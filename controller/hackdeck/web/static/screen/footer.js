// The footer: the whole of the last move, and any earlier line that still needs time to be read.

import { byId, el } from "../shared/dom.js";
import { fitPage, write } from "./fit.js";
import { isDetail, isEnding, isRoll, letters, line, readingTime } from "./lines.js";
import { lastOf } from "./lists.js";

const MOST_LINES = 8;
const LONGEST_READ = 10; // seconds
const GLANCE = 1.2; // the seconds for a line that a clock or a tension pool also shows large
const MOST_UNREAD = { lines: 3, letters: 240 }; // any more, and the next move has to wait

// Each entry has an `event`, and `readBy` is when it will have been read. An `earlier` entry is
// from an earlier move, and a `past` one leaves once it has been read.
let entries = [];
let keepsOutcomes = false; // the move so far is only asides, so the last outcomes stay beside it
let redrawTimer = 0;

const isUnread = ({ readBy }) => readBy > performance.now();
const isShownLarge = (event) => Boolean(event.reveals) || isEnding(event);
/** A detail or a revealed text never takes the place of the last outcomes. */
const isAside = (event) => isDetail(event) || Boolean(event.reveals);
const eventsOf = (some) => some.map(({ event }) => event);

export function beginMove(first) {
  keepsOutcomes = isAside(first);
  for (const one of entries) {
    one.earlier = true;
    one.past ||= !keepsOutcomes || isAside(one.event);
  }
  draw();
}

export function showEvent(/** @type {GameEvent} */ event) {
  add(event);
  const thisMove = entries.filter((one) => !one.earlier && (isUnread(one) || one.event === event));
  const isStep = event.after && event.after.kind !== "code" && !isRoll(event);
  const most = isShownLarge(event) ? 0 : isStep ? GLANCE : LONGEST_READ;
  const seconds = Math.min(most, readingTime(eventsOf(thisMove)));
  lastOf(entries).readBy = performance.now() + seconds * 1000;
  draw();
}

function add(/** @type {GameEvent} */ event) {
  if (keepsOutcomes && !isAside(event)) {
    keepsOutcomes = false;
    for (const one of entries) one.past ||= one.earlier;
  }
  // An event that was shown while its line waited comes again once it has an outcome.
  const last = lastOf(entries);
  const grew = ({ who, working, outcome }) =>
    who && who === event.who && working === event.working && !outcome && event.outcome;
  if (last && !last.earlier && grew(last.event)) entries.pop();
  entries.push({ event, readBy: 0, past: false, earlier: false });
}

/** Sets the footer as it would be after these moves, each a list of events already read. */
export function restore(moves) {
  const last = moves.map((events) => events.every(isAside)).lastIndexOf(false);
  const details = lastOf(moves.slice(last + 1).filter(({ length }) => length)) ?? [];
  const outcomes = last < 0 ? eventsOf(entries.filter(({ past }) => !past)) : moves[last];
  const events = [...outcomes.filter((event) => !details.length || !isDetail(event)), ...details];
  entries = events.map((event) => ({ event, readBy: 0, past: false, earlier: false }));
  keepsOutcomes = false;
  draw();
}

export function secondsUntilRoom() {
  const unread = entries.filter(isUnread);
  if (unread.length <= MOST_UNREAD.lines && letters(eventsOf(unread)) <= MOST_UNREAD.letters)
    return 0;
  return (Math.min(...unread.map(({ readBy }) => readBy)) + 1 - performance.now()) / 1000;
}

/** Gives the events that still need reading, for the caller to show somewhere else. */
export function takeUnread() {
  const unread = entries.filter(isUnread);
  unread.forEach((one) => (one.readBy = 0));
  return eventsOf(unread);
}

/** Time under a banner does not count as time to read. */
export function pauseReading(seconds) {
  entries.filter(isUnread).forEach((one) => (one.readBy += seconds * 1000));
}

function draw() {
  clearTimeout(redrawTimer);
  entries = entries.filter((one) => !one.past || isUnread(one));
  // Revealed text and endings are shown large, so they are left out when there is anything else.
  const others = entries.filter(({ event }) => !isShownLarge(event));
  const all = others.length ? others : entries.slice(-1);
  const spare = all.filter((one) => !isUnread(one));
  const byNeed = [...spare.filter(({ event }) => isDetail(event)), ...spare];
  const left = new Set([...new Set(byNeed)].slice(0, Math.max(0, all.length - MOST_LINES)));
  const lines = all.filter((one) => !left.has(one)).map(({ event }) => line(event));
  const unread = entries.filter(isUnread).map(({ readBy }) => readBy);
  document.body.classList.toggle("unread", unread.length > 0);
  byId("event").classList.toggle("long", lines.length > 2);
  write(byId("event"), left.size && el("p.line.detail", `+${left.size} more`), ...lines);
  fitPage();
  if (unread.length) redrawTimer = setTimeout(draw, Math.min(...unread) + 1 - performance.now());
}
