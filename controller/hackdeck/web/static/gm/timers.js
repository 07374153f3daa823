// Timers: their tab, their summary on the Play tab, and the running of their digits.

import { byId, el, findAll } from "../shared/dom.js";
import { isRunning, leftNow, reading } from "../shared/time.js";
import { capital } from "../shared/words.js";
import { deck, preparing, sending } from "./deck.js";
import { opening, openMenuOf } from "./form.js";
import { drawThings } from "./things.js";
import { button, card, draw, secretTag } from "./widgets.js";

const NEARLY_OUT = 10;
const MOST_IN_SUMMARY = 6;
let ticking;

export const allTimers = (/** @type {ConsoleState} */ state) =>
  [...state.timers, ...state.gm.hidden_timers];

/** Gives all that the timers' cards depend on, apart from the digits, which `tick` writes. */
export const timerStates = (state) => allTimers(state).map((t) => ({ ...t, left: t.left > 0 }));

/** Sets every timer's digits, and sleeps until the next of them changes. */
export function tick() {
  clearTimeout(ticking);
  const timers = deck.state.gm ? allTimers(deck.state) : [];
  const named = new Map(timers.map((timer) => [timer.name, timer]));
  for (const node of findAll("time[data-timer]")) {
    const timer = named.get(node.dataset.timer);
    if (!timer) continue;
    const left = leftNow(timer, deck.arrived);
    node.textContent = reading(timer, left);
    node.classList.toggle("danger", left <= NEARLY_OUT);
  }
  const lefts = timers.filter(isRunning).map((timer) => leftNow(timer, deck.arrived));
  const waits = lefts.filter(Boolean).map((left) => left % 1);
  if (waits.length) ticking = setTimeout(tick, Math.min(...waits) * 1000 + 10);
}

const timerMenu = (timer) => () => openMenuOf("timer", timer.name);
const digitsOf = (timer) => el("time", { "data-timer": timer.name });
const hiddenTag = (/** @type {HiddenTimer} */ timer) => timer.hidden && secretTag("Hidden");

function timerStatus(/** @type {Timer} */ { left, paused, live, both, repeat }) {
  if (!left) return "Run out";
  const runs = both ? "Real and game time" : live ? "Real time" : "Game time";
  return [runs, repeat && "repeats", paused && "paused"].filter(Boolean).join(", ");
}

export function summary(/** @type {Timer[]} */ timers) {
  const soonest = [...timers].sort((a, b) => Number(!a.left) - Number(!b.left) || a.left - b.left);
  const tile = (name, tag, value, menu) => button([el("h3", name), el("p", value, tag)], menu);
  const stopped = (timer) => timer.paused && timer.left > 0 && el("small", "paused");
  const tiles = soonest.map((t) =>
    tile(t.name, [stopped(t), hiddenTag(t)], digitsOf(t), timerMenu(t)),
  );
  const more = tiles.splice(MOST_IN_SUMMARY).length;
  return [el(".tiles", tiles), more > 0 && el("p.note", `And ${more} more under Timers.`)];
}

export function drawTimers(/** @type {ConsoleState} */ state) {
  if (!preparing) draw(byId("running"), timerStates(state), () => allTimers(state).map(timerCard));
  drawThings();
}

function timerCard(/** @type {Timer} */ timer) {
  const { name, live, left, paused } = timer;
  const verb = paused ? "resume" : "pause";
  const by = live ? "30s" : "1 round";
  const buttons = [
    button(capital(verb), sending(verb, { name }), "", { disabled: !left }),
    button(`+${by}`, sending("extend", { name, by })),
    button("Extend", opening("extend", { title: `Extend ${name}`, fixed: { name } })),
    button("More", timerMenu(timer)),
  ];
  const about = [timerStatus(timer), hiddenTag(timer)];
  return card({ name, about, value: digitsOf(timer), buttons });
}
