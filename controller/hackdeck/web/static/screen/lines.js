// An event as one line of type, laid out from its parts.

import { el } from "../shared/dom.js";
import { symbol } from "../shared/symbols.js";

const TONES = {
  success: "good",
  granted: "good",
  failure: "danger",
  "locked-out": "danger",
  alarm: "danger",
  "time-up": "danger",
  "last-die": "warning",
  "step-down": "warning",
  unveil: "warning",
  won: "good",
  lost: "danger",
  "hand-over": "plain",
  "take-back": "plain",
};
const LETTERS_A_SECOND = 22;

export const isDrawn = (/** @type {GameEvent} */ { weight }) => weight !== "quiet";
export const isDetail = ({ weight }) => weight === "detail";
export const isRoll = (/** @type {GameEvent} */ { working }) => Boolean(working);
export const isEnding = (/** @type {GameEvent} */ { cue }) => cue === "won" || cue === "lost";
export const needsContentArea = (event) =>
  isRoll(event) || Boolean(event.banner || event.reveals || event.after);
export const toneOf = (/** @type {GameEvent} */ { cue, banner }) =>
  TONES[cue] ?? (banner ? "danger" : "");

export const letters = (events) =>
  events.reduce((sum, { brief, who }) => sum + (brief ?? who).length, 0);

export const readingTime = (events) => 2 + letters(events) / LETTERS_A_SECOND;

/** Gives what is left of a roll of narrative dice, as numbers with their symbols and names. */
export function nets(symbols) {
  const net = ({ many, name }) =>
    el(`span.net.${name}`, many, symbol(name), el("small", name));
  return symbols.length ? symbols.map(net) : ["No symbols left"];
}

/**
 * A `brief` line, like a pool's roll, shows its working only if the event has no outcome.
 * @param {GameEvent} event
 */
export function line(event, { brief = false, before = [], after = [] } = {}) {
  const { who, working, outcome, finding, symbols, countdown } = event;
  const part = (name, ...words) => (words[0] ? [el(`span.${name}`, words)] : []);
  const sums = outcome && (brief || countdown) ? [] : symbols ? nets(symbols) : [working];
  const cause = joined([...part("who", who), ...part("working", ...sums)], ", ");
  const results = [...part("outcome", outcome), ...part("finding", finding)];
  const words = [...cause, ...(cause.length && results.length ? [": "] : [])];
  const spec = `p.line.${isDetail(event) ? "detail" : ""}.${event.reveals ? "reveals" : ""}`;
  return el(spec, { "data-tone": toneOf(event) }, before, words, joined(results, ": "), after);
}

const joined = (parts, joint) => parts.flatMap((part, i) => (i ? [joint, part] : [part]));
