// Timers and pools: their tab, their summary on the Play tab, and the running of their digits.

import { isRunning, leftNow, reading } from "../shared/time.js";
import { deck, doing } from "./deck.js";
import { button, byId, count, draw, el, secretTag } from "./dom.js";
import { opening, openMenuOf } from "./form.js";

const NEARLY_OUT = 10;
const MOST_AT_A_GLANCE = 6;
let ticking;

export const allTimers = (state) => [...state.timers, ...state.gm.hidden_timers];

/** All that a timer's card depends on. Its digits are `tick`'s. */
export const timersKey = (state) => allTimers(state).map((t) => ({ ...t, left: t.left > 0 }));

/** Sets every timer's digits, and sleeps until the next of them changes. */
export function tick() {
  clearTimeout(ticking);
  const timers = deck.state.gm ? allTimers(deck.state) : [];
  const named = new Map(timers.map((timer) => [timer.name, timer]));
  for (const node of document.querySelectorAll("time[data-timer]")) {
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

const digitsOf = (timer) => el("time", { "data-timer": timer.name });
const hiddenTag = (timer) => timer.hidden && secretTag("Hidden");
const dice = (pool) => el("strong", count(pool.size, "die", "dice"));

function standing({ left, paused, live }) {
  if (!left) return "Run out";
  return `${live ? "Real time" : "Game time"}${paused ? ", paused" : ""}`;
}

export function glance(timers, pools) {
  const soonest = [...timers].sort((a, b) => !a.left - !b.left || a.left - b.left);
  const tile = (name, tag, value, menu) => button([el("h3", name), el("p", value, tag)], menu);
  const stopped = (timer) => timer.paused && timer.left > 0 && el("small", "paused");
  const tiles = [
    ...soonest.map((t) => tile(t.name, [stopped(t), hiddenTag(t)], digitsOf(t), timerMenu(t))),
    ...pools.map((pool) => tile(pool.name, "", dice(pool), poolMenu(pool))),
  ];
  const more = tiles.splice(MOST_AT_A_GLANCE).length;
  return [el(".tiles", tiles), more > 0 && el("p.note", `And ${more} more under Timers.`)];
}

export const newTimer = opening("timer", { title: "New timer", button: "Start" });
export const newPool = opening("pool", { title: "New pool", button: "Start" });

export function drawTimers(state) {
  draw(byId("timers"), [timersKey(state), state.pools], () => [
    allTimers(state).map(timerCard),
    state.pools.map(poolCard),
    el(
      ".tiles",
      button("Add a timer", newTimer, "line"),
      button("Add a pool", newPool, "line"),
      button("Skip time", opening("advance"), "line"),
    ),
  ]);
}

function card(name, about, value, buttons, menu) {
  return el(
    ".card",
    { role: "group", "aria-label": name },
    el(".headline", el("h2", name, el("small", about)), value),
    el(".row.small", buttons, button("More", menu)),
  );
}

const switchOf = ({ paused }) => (paused ? ["Resume", "resume"] : ["Pause", "pause"]);
const extending = ({ name }) => opening("extend", { title: `Extend ${name}`, fixed: { name } });

function timerCard(timer) {
  const { name, live, left } = timer;
  const [label, verb] = switchOf(timer);
  const by = live ? "30s" : "1 round";
  const buttons = [
    button(label, doing(verb, { name }), "", { disabled: !left }),
    button(`+${by}`, doing("extend", { name, by })),
    button("Extend", extending(timer)),
  ];
  return card(
    name,
    [standing(timer), hiddenTag(timer)],
    digitsOf(timer),
    buttons,
    timerMenu(timer),
  );
}

const timerMenu = (timer) => () => openMenuOf("timer", timer.name);

const resized = ({ name, size }, by) => ({ [`pools.${name}`]: String(size + by) });

function poolCard(pool) {
  const buttons = [
    button("Remove a die", doing("set", resized(pool, -1)), "", { disabled: !pool.size }),
    button("Add a die", doing("set", resized(pool, 1))),
  ];
  const about = pool.burns === 6 ? "Loses sixes" : `Loses ${pool.burns} to 6`;
  return card(pool.name, about, dice(pool), buttons, poolMenu(pool));
}

const poolMenu = (pool) => () => openMenuOf("pool", pool.name);
