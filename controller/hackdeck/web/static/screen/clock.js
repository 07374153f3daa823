// Draws the timer that matters most large, and the next few small. Live timers run on between messages.

import { byId, el } from "../shared/dom.js";
import { isRunning, leftNow, reading, whole } from "../shared/time.js";
import { few, fitPage, more, nameTag, write, writeList } from "./fit.js";
import { icon } from "./icons.js";
import { play } from "./sound.js";

const LAST_SECONDS = 10;
const PRESSING_SECONDS = 30 * 60; // with no more left, real time outranks game time
const DISTANT_SECONDS = 12 * 3600;
const MOST_ROWS = 3;
const MOST_STEPS = 20; // in the bar of a game timer, which has one for each round

let timers = /** @type {Timer[]} */ ([]);
let hasCount = false; // whether a gauge or a tracker wants the large space too
let isHeld = false; // whether every live timer waits, as in a break
let arrived = 0;
let stoppedAt = null;
let redrawTimer = 0;
let ticked = 0;

export function setTimers(/** @type {View} */ view, at) {
  const shownAlready = view.gauges[0]?.timer;
  timers = view.timers.filter((timer) => timer.name !== shownAlready && !view.ending);
  hasCount = view.gauges.length + view.items.length > 0;
  isHeld = view.on_break || view.held;
  arrived = at;
  if (at >= stoppedAt) stoppedAt = null;
  draw();
}

/** With no link the deck may have stopped too, so counting on could sound a false alarm. */
export function stopTimers() {
  stoppedAt = performance.now();
  draw();
}

const isFinal = (timer) => isRunning(timer) && timer.left > 0 && whole(timer.now) <= LAST_SECONDS;

/** A rule's timer leaves the large space to the count if it is far off, or for another target. */
function isMinor(/** @type {Timer} */ timer) {
  const isDistant = !timer.own && !timer.live && timer.left > DISTANT_SECONDS;
  return hasCount && (isDistant || timer.aside);
}

/** Each test that is true of a timer puts it further down the list, the first test most of all. */
const LATER = [
  (timer) => !isFinal(timer),
  isMinor,
  ({ left }) => !left,
  ({ paused, live }) => paused && !(live && isHeld),
  ({ live, now }) => !(live && now <= PRESSING_SECONDS),
];
const byUrgency = (a, b) =>
  LATER.map((test) => Number(test(a)) - Number(test(b))).find(Boolean) ?? a.now - b.now;

function draw() {
  clearTimeout(redrawTimer);
  const at = stoppedAt ?? performance.now();
  const all = timers
    .map((timer) => ({ ...timer, now: leftNow(timer, arrived, at) }))
    .sort(byUrgency);
  const nearest = all[0] && !isMinor(all[0]) ? all[0] : null;
  const final = Boolean(nearest) && isFinal(nearest) && stoppedAt === null;
  const [rows, left] = few(all.slice(nearest ? 1 : 0), MOST_ROWS);
  document.body.dataset.clock = final ? "final" : nearest ? "large" : all.length ? "small" : "none";
  document.body.classList.toggle("no-large-timer", !nearest);
  const entries = [...rows.map(row), ...more(left, "timers")];
  writeList(byId("timers"), entries);
  const beneath = String(nearest ? entries.length : 0);
  if (document.body.dataset.timerRows !== beneath) fitPage();
  document.body.dataset.timerRows = beneath;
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
  !timer.left ? "Time up" : timer.paused ? "Paused" : "";

const KINDS = { game: "Game time", both: "Real and game time", repeat: "Repeats" };
const kindsOf = (/** @type {Timer} */ { live, both, repeat }) =>
  [!live && "game", both && "both", repeat && "repeat"].filter(Boolean);

function drawNearest(timer, final) {
  const kinds = kindsOf(timer).map((kind) => el("li", icon(kind), KINDS[kind]));
  byId("clock").dataset.runs = timer.both ? "both" : timer.live ? "live" : "game";
  writeList(byId("timer-kinds"), kinds);
  const rounds = Math.ceil(timer.length / timer.round_seconds);
  byId("time-bar").style.setProperty("--steps", String(rounds > MOST_STEPS ? 1 : rounds || 1));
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
  const kind = !timer.left ? "over" : timer.live ? "live" : "game";
  return el(`li.${kind}`, nameTag(timer.name), state, time);
}
