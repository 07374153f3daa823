// An event as one line of type, laid out from its parts.

import { symbol } from "../shared/symbols.js";
import { make } from "./dom.js";

const TONES = {
  success: "good",
  granted: "good",
  failure: "danger",
  "locked-out": "danger",
  alarm: "danger",
  "time-up": "danger",
  "last-die": "warning",
};
const LETTERS_A_SECOND = 22;

export const isDrawn = ({ weight }) => weight !== "quiet";
export const isDetail = ({ weight }) => weight === "detail";
export const isRoll = ({ working }) => Boolean(working);
export const takesStage = (event) => isRoll(event) || Boolean(event.banner || event.reveals);
export const toneOf = ({ cue, banner }) => TONES[cue] ?? (banner ? "danger" : "");

export const letters = (events) =>
  events.reduce((sum, { brief, who }) => sum + (brief ?? who).length, 0);

export const readingTime = (events) => 2 + letters(events) / LETTERS_A_SECOND;

/** What is left of a roll of narrative dice, as numbers with their symbols and names. */
export function nets(symbols) {
  const net = ({ many, name }) =>
    make("span", `net ${name}`, many, symbol(name), make("small", "", name));
  return symbols.length ? symbols.map(net) : ["No symbols left"];
}

/** A `brief` line has its working only if there is no outcome to tell. So has a pool's roll. */
export function line(event, { brief = false, before = [], after = [] } = {}) {
  const { who, working, outcome, finding, symbols, countdown } = event;
  const part = (name, ...words) => (words[0] ? [make("span", name, ...words)] : []);
  const sums = outcome && (brief || countdown) ? [] : symbols ? nets(symbols) : [working];
  const cause = joined([...part("who", who), ...part("working", ...sums)], ", ");
  const results = [...part("outcome", outcome), ...part("finding", finding)];
  const words = [...cause, ...(cause.length && results.length ? [": "] : [])];
  const item = make("p", "line", ...before, ...words, ...joined(results, ": "), ...after);
  item.classList.toggle("detail", isDetail(event));
  item.classList.toggle("reveals", Boolean(event.reveals));
  item.dataset.tone = toneOf(event);
  return item;
}

const joined = (parts, joint) => parts.flatMap((part, i) => (i ? [joint, part] : [part]));
