// Timers and pools: their tab, their summary on the Play tab, and the running of their digits.

import { byId, el, findAll } from "../shared/dom.js";
import { isRunning, leftNow, reading } from "../shared/time.js";
import { capital, count } from "../shared/words.js";
import { deck, sending } from "./deck.js";
import { opening, openMenuOf } from "./form.js";
import { button, draw, group, secretTag } from "./widgets.js";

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
const poolMenu = (pool) => () => openMenuOf("pool", pool.name);
const digitsOf = (timer) => el("time", { "data-timer": timer.name });
const hiddenTag = (/** @type {HiddenTimer} */ timer) => timer.hidden && secretTag("Hidden");
const dice = (/** @type {Pool} */ pool) => el("strong", count(pool.size, "die", "dice"));

function timerStatus(/** @type {Timer} */ { left, paused, live }) {
  if (!left) return "Run out";
  return `${live ? "Real time" : "Game time"}${paused ? ", paused" : ""}`;
}

export function summary(/** @type {Timer[]} */ timers, pools) {
  const soonest = [...timers].sort((a, b) => Number(!a.left) - Number(!b.left) || a.left - b.left);
  const tile = (name, tag, value, menu) => button([el("h3", name), el("p", value, tag)], menu);
  const stopped = (timer) => timer.paused && timer.left > 0 && el("small", "paused");
  const tiles = [
    ...soonest.map((t) => tile(t.name, [stopped(t), hiddenTag(t)], digitsOf(t), timerMenu(t))),
    ...pools.map((pool) => tile(pool.name, "", dice(pool), poolMenu(pool))),
  ];
  const more = tiles.splice(MOST_IN_SUMMARY).length;
  return [el(".tiles", tiles), more > 0 && el("p.note", `And ${more} more under Timers.`)];
}

export const newTimer = opening("timer", { title: "New timer", button: "Start" });
export const newPool = opening("pool", { title: "New pool", button: "Start" });

export function drawTimers(/** @type {ConsoleState} */ state) {
  draw(byId("timers"), [timerStates(state), state.pools], () => [
    allTimers(state).map(timerCard),
    state.pools.map(poolCard),
    el(
      ".tiles",
      button("Add a timer", newTimer, "item"),
      button("Add a pool", newPool, "item"),
      button("Skip time", opening("advance"), "item"),
    ),
  ]);
}

function card(name, about, value, buttons, menu) {
  return el(
    ".card",
    group(name),
    el(".headline", el("h2", name, el("small", about)), value),
    el(".row.small", buttons, button("More", menu)),
  );
}

function timerCard(/** @type {Timer} */ timer) {
  const { name, live, left, paused } = timer;
  const verb = paused ? "resume" : "pause";
  const by = live ? "30s" : "1 round";
  const buttons = [
    button(capital(verb), sending(verb, { name }), "", { disabled: !left }),
    button(`+${by}`, sending("extend", { name, by })),
    button("Extend", opening("extend", { title: `Extend ${name}`, fixed: { name } })),
  ];
  const about = [timerStatus(timer), hiddenTag(timer)];
  return card(name, about, digitsOf(timer), buttons, timerMenu(timer));
}

const resized = ({ name, size }, by) => ({ [`pools.${name}`]: String(size + by) });

function poolCard(/** @type {Pool} */ pool) {
  const buttons = [
    button("Remove a die", sending("set", resized(pool, -1)), "", { disabled: !pool.size }),
    button("Add a die", sending("set", resized(pool, 1))),
  ];
  const about = pool.burns === 6 ? "Loses sixes" : `Loses ${pool.burns} to 6`;
  return card(pool.name, about, dice(pool), buttons, poolMenu(pool));
}
