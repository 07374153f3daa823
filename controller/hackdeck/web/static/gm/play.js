// The Play tab: who is where, what just happened, and what can be done.

import { byId, el, findAll } from "../shared/dom.js";
import { capital, percent } from "../shared/words.js";
import { sending } from "./deck.js";
import { opening, SAVING } from "./form.js";
import { logEntry } from "./log.js";
import { endingCard } from "./scene.js";
import { drawThings } from "./things.js";
import { allTimers, summary, timerStates } from "./timers.js";
import { button, draw, fold, group, secretTag } from "./widgets.js";

const MOST_PIPS = 12;

export function drawPlay(/** @type {ConsoleState} */ state) {
  const { seats, target, ending, gm } = state;
  const targets = gm.lists.find(({ verb }) => verb === "target")?.names ?? [];
  const ready = Boolean(state.hacker && target);
  draw(byId("ending"), ending, () => endingCard(ending));
  draw(byId("who"), [seats, targets, target], () => who(seats, targets, target));
  draw(byId("overview"), [ready, gm.overview, gm.secret_target], () => ready && overview(gm));
  draw(byId("countdowns"), timerStates(state), () => summary(allTimers(state)));
  drawThings();
  draw(byId("latest"), gm.latest, () => el("ul.log", gm.latest.map(logEntry)));
  draw(byId("commands"), [seats.length, gm.real_dice], () => commands(state));
  draw(byId("facts"), [state.hacker, target, gm.facts], () => ready && facts(state));
}

function who(/** @type {Seat[]} */ seats, targets, target) {
  const chip = (verb, name, on, ...more) =>
    button([name, more], sending(verb, { name }), "", { "aria-pressed": on });
  const hackers = seats.map(({ name, badge, selected, done }) =>
    chip("hacker", name, selected, el("small", [badge, done && "done"].filter(Boolean).join(", "))),
  );
  const targetChips = targets.map((name) => chip("target", name, name === target));
  const strip = (label, chips) =>
    chips.length > 0 &&
    el(".strip", group(label), el("h3", label), el(".chips.scroll", chips));
  queueMicrotask(showSelected);
  return [strip("Hacker", hackers), strip("Target", targetChips)];
}

function showSelected() {
  for (const chip of findAll("#who [aria-pressed=true]")) {
    const strip = chip.parentElement;
    strip.scrollTop = chip.offsetTop + chip.offsetHeight - strip.offsetHeight;
  }
}

function overview(/** @type {Gm} */ { overview: { status, gauges, notes }, secret_target }) {
  return el(
    ".card",
    el("h2", status, secret_target && secretTag("Secret numbers")),
    el(".gauges", gauges.map(gauge)),
    notes.length > 0 && el("p.note", notes.join(" · ")),
  );
}

function gauge(/** @type {Gauge} */ { label, kind, value, limit, text, danger }) {
  const reading = { word: text, marks: `${value}/${limit}` }[kind] ?? value;
  const pips = { dice: value, marks: limit }[kind] ?? 0;
  const shown = Array.from({ length: pips <= MOST_PIPS ? pips : 0 }, (_, at) =>
    el(at < value ? "i.on" : "i"),
  );
  return el(
    `.gauge.${kind}.${danger ? "danger" : ""}`,
    el("h3", label, danger && " !"),
    el("p", el("strong", reading), shown),
  );
}

export const drawMoves = ({ moves, fixes, suggested }) =>
  draw(byId("moves"), [moves, fixes, suggested], () => actions(moves, fixes, suggested));

function actions(moves, fixes, suggested) {
  const isSuggested = (move) => move.verb === suggested?.verb;
  const open = (move) =>
    opening(move.verb, { acts: true, typed: isSuggested(move) ? suggested.fixed : {} });
  const tile = (move) =>
    button(
      [el("span", move.label), move.chance < 1 && el("b", percent(move.chance))],
      open(move),
      isSuggested(move) ? "item.suggested" : "item",
    );
  const barred = (move) =>
    button(el("span", move.label, el("small", capital(move.refusal))), open(move), "item.refused");
  const fix = ({ label, verb, args, only, opens }) => {
    const form = { title: label, only, ...SAVING };
    return button(label, opens ? opening(verb, form) : sending(verb, args), "item");
  };
  const legal = moves.filter((move) => !move.refusal).map(tile);
  const refused = moves.filter((move) => move.refusal).map(barred);
  return [
    legal.length > 0 && [el("h3", "Actions"), el(".tiles", legal)],
    refused.length > 0 &&
      fold("refused", `Not allowed now (${refused.length})`, el(".list", refused)),
    fixes.length > 0 && [el("h3", "Fix"), el(".tiles", fixes.map(fix))],
  ];
}

function commands(/** @type {ConsoleState} */ { seats, gm }) {
  const dice = opening("setting", { title: "Who rolls?", only: ["dice"], ...SAVING });
  return [
    el("h3", "The table"),
    el(
      ".tiles",
      seats.length > 0 && button("End turn", opening("end-turn", { acts: true }), "item"),
      button("End round", sending("end-round"), "item"),
      button("Skip time", opening("advance"), "item"),
      button("End scene", opening("end-scene", { acts: true }), "item"),
      button(gm.real_dice ? "Dice: real" : "Dice: deck rolls", dice, "item"),
      button("Take a break", sending("break"), "item"),
    ),
  ];
}

function facts(/** @type {ConsoleState} */ { hacker, target, gm }) {
  const row = ({ name, label, value, secret }) =>
    button(
      [el("span", label, secret && secretTag()), el("b", value)],
      opening("set", { only: [name], button: "Overrule" }),
      "item",
    );
  const heading = `${hacker} against ${target}: tap a fact to overrule it`;
  return [el("h3", heading), el(".list", gm.facts.map(row))];
}
