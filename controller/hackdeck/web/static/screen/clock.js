// The timers: the nearest huge, the next few small. Live ones run on between messages.

import { isRunning, leftNow, reading, whole } from "../shared/time.js";
import { $, few, make, more, nameTag, write } from "./dom.js";
import { play } from "./sound.js";

const LAST_SECONDS = 10;
const FAR_OFF = 12 * 3600;
const MOST_ROWS = 3;

let timers = [];
let arrived = 0;
let stoppedAt = null;
let wake = 0;
let ticked = 0;

export function setTimers(view, at) {
  const shownAlready = view.gauges[0]?.timer;
  timers = view.timers.filter((timer) => timer.name !== shownAlready);
  arrived = at;
  if (at >= stoppedAt) stoppedAt = null;
  draw();
}

/** With no link the deck may have stopped too, so counting on could sound a false alarm. */
export function stopTimers() {
  stoppedAt = performance.now();
  draw();
}

/** A rule's timer with most of a day to go is bookkeeping, not tension. */
const isFarOff = (timer) => !timer.own && !timer.live && timer.left > FAR_OFF;
const isFinal = (timer) => isRunning(timer) && timer.left > 0 && whole(timer.now) <= LAST_SECONDS;

const byUrgency = (a, b) =>
  isFinal(b) - isFinal(a) ||
  isFarOff(a) - isFarOff(b) ||
  !a.left - !b.left ||
  a.paused - b.paused ||
  a.now - b.now;

function draw() {
  clearTimeout(wake);
  const at = stoppedAt ?? performance.now();
  const all = timers
    .map((timer) => ({ ...timer, now: leftNow(timer, arrived, at) }))
    .sort(byUrgency);
  const nearest = all[0] && !isFarOff(all[0]) ? all[0] : null;
  const final = Boolean(nearest) && isFinal(nearest) && stoppedAt === null;
  const [rows, left] = few(all.slice(nearest ? 1 : 0), MOST_ROWS);
  document.body.dataset.clock = final ? "final" : nearest ? "large" : all.length ? "small" : "none";
  $("timers").replaceChildren(...rows.map(row), ...more(left, "timers"));
  if (nearest) drawNearest(nearest, final);
  tick(final ? whole(nearest.now) : 0);
  const running = [nearest, ...rows].filter((timer) => timer && isRunning(timer) && timer.now > 0);
  const distant = all.filter((timer) => isRunning(timer) && timer.now > LAST_SECONDS);
  const waits = [
    ...running.map(({ now }) => now % 1 || 1),
    ...distant.map(({ now }) => now - LAST_SECONDS),
  ];
  if (waits.length && stoppedAt === null) wake = setTimeout(draw, Math.min(...waits, 1) * 1000 + 2);
}

function tick(second) {
  if (second && second !== ticked) play("tick");
  ticked = second;
}

const stateOf = (timer) =>
  !timer.left ? "Time up" : timer.paused ? "Paused" : timer.live ? "" : "Game time";

function drawNearest(timer, final) {
  $("nearest").dataset.state = $("timer-state").textContent = stateOf(timer);
  write($("timer-name"), timer.name);
  $("fuse").style.setProperty(
    "--left",
    Math.min(1, whole(timer.now) / (final ? LAST_SECONDS : timer.length || 1)),
  );
  write($("time"), ...steady(final ? String(whole(timer.now)) : reading(timer, timer.now)));
}

/** Each digit in a cell of one width, so that a tick moves nothing else. */
function steady(text) {
  const part = (piece) =>
    make("span", /\d/.test(piece) ? "digit" : piece === ":" ? "colon" : "unit", piece);
  return text.match(/\d|\D+/g).map(part);
}

function row(timer) {
  const state = make("span", "state", timer.paused && timer.left ? "Paused" : "");
  const time = make("b", "", ...steady(reading(timer, timer.now)));
  return make("li", timer.left ? "" : "over", nameTag(timer.name), state, time);
}
