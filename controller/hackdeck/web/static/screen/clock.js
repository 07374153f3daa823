// Draws the nearest timer large and the next few small. Live timers run on between messages.

import { byId, el } from "../shared/dom.js";
import { isRunning, leftNow, reading, whole } from "../shared/time.js";
import { few, more, nameTag, write } from "./fit.js";
import { icon } from "./icons.js";
import { play } from "./sound.js";

const LAST_SECONDS = 10;
const DISTANT_SECONDS = 12 * 3600;
const MOST_ROWS = 3;

let timers = /** @type {Timer[]} */ ([]);
let arrived = 0;
let stoppedAt = null;
let redrawTimer = 0;
let ticked = 0;

export function setTimers(/** @type {View} */ view, at) {
  const shownAlready = view.gauges[0]?.timer;
  timers = view.timers.filter((timer) => timer.name !== shownAlready && !view.ending);
  arrived = at;
  if (at >= stoppedAt) stoppedAt = null;
  draw();
}

/** With no link the deck may have stopped too, so counting on could sound a false alarm. */
export function stopTimers() {
  stoppedAt = performance.now();
  draw();
}

/** A timer that a rule made, with more than half a day to go, is never shown large. */
const isDistant = (/** @type {Timer} */ timer) =>
  !timer.own && !timer.live && timer.left > DISTANT_SECONDS;
const isFinal = (timer) => isRunning(timer) && timer.left > 0 && whole(timer.now) <= LAST_SECONDS;

/** Each test that is true of a timer puts it further down the list, the first test most of all. */
const LATER = [(timer) => !isFinal(timer), isDistant, ({ left }) => !left, ({ paused }) => paused];
const byUrgency = (a, b) =>
  LATER.map((test) => Number(test(a)) - Number(test(b))).find(Boolean) ?? a.now - b.now;

function draw() {
  clearTimeout(redrawTimer);
  const at = stoppedAt ?? performance.now();
  const all = timers
    .map((timer) => ({ ...timer, now: leftNow(timer, arrived, at) }))
    .sort(byUrgency);
  const nearest = all[0] && !isDistant(all[0]) ? all[0] : null;
  const final = Boolean(nearest) && isFinal(nearest) && stoppedAt === null;
  const [rows, left] = few(all.slice(nearest ? 1 : 0), MOST_ROWS);
  document.body.dataset.clock = final ? "final" : nearest ? "large" : all.length ? "small" : "none";
  byId("timers").replaceChildren(...rows.map(row), ...more(left, "timers"));
  if (nearest) drawNearest(nearest, final);
  tick(final ? whole(nearest.now) : 0);
  const running = [nearest, ...rows].filter((timer) => timer && isRunning(timer) && timer.now > 0);
  const distant = all.filter((timer) => isRunning(timer) && timer.now > LAST_SECONDS);
  const waits = [
    ...running.map(({ now }) => now % 1 || 1),
    ...distant.map(({ now }) => now - LAST_SECONDS),
  ];
  if (!waits.length || stoppedAt !== null) return;
  redrawTimer = setTimeout(draw, Math.min(...waits, 1) * 1000 + 2);
}

function tick(second) {
  if (second && second !== ticked) play("tick");
  ticked = second;
}

const stateOf = (/** @type {Timer} */ timer) =>
  !timer.left ? "Time up" : timer.paused ? "Paused" : timer.live ? "" : "Game time";

const KINDS = { both: "Real and game time", repeat: "Repeats" };
const kindsOf = (/** @type {Timer} */ { both, repeat }) =>
  [both && "both", repeat && "repeat"].filter(Boolean);

function drawNearest(timer, final) {
  const kinds = kindsOf(timer).map((kind) => el("li", icon(kind), KINDS[kind]));
  byId("timer-kinds").replaceChildren(...kinds);
  byId("nearest").classList.toggle("both", timer.both);
  byId("nearest").dataset.state = byId("timer-state").textContent = stateOf(timer);
  write(byId("timer-name"), timer.name);
  const share = Math.min(1, whole(timer.now) / (final ? LAST_SECONDS : timer.length || 1));
  byId("time-bar").style.setProperty("--left", String(share));
  write(byId("time"), ...fixedWidth(final ? String(whole(timer.now)) : reading(timer, timer.now)));
}

/** Puts each digit in a cell of one width, so that a tick moves nothing else. */
function fixedWidth(text) {
  const part = (piece) =>
    el(`span.${/\d/.test(piece) ? "digit" : piece === ":" ? "colon" : "unit"}`, piece);
  return text.match(/\d|\D+/g).map(part);
}

function row(timer) {
  const kinds = kindsOf(timer).map((kind) =>
    el("span", { role: "img", "aria-label": KINDS[kind] }, icon(kind)),
  );
  const state = el("span.state", kinds, timer.paused && timer.left ? "Paused" : "");
  const time = el("b", ...fixedWidth(reading(timer, timer.now)));
  return el(timer.left ? "li" : "li.over", nameTag(timer.name), state, time);
}
