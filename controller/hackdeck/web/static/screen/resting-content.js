// Chooses what the content area shows while no event is being played.

import { el, paragraph } from "../shared/dom.js";
import { allCards, gaugeContent } from "./gauges.js";
import { itemContent, mainItem } from "./item-content.js";
import { difficulty } from "./items.js";
import { keepReveals, showReveals } from "./reveals.js";

export function restingContent(/** @type {View} */ view, onRead) {
  if (view.ending) return ending(view.ending);
  if (view.on_break) return onBreak(view);
  if (view.asking) return waiting(view.asking, view.gauges);
  keepReveals(view.revealed);
  if (showReveals(onRead).length) return revealContent(view.gauges);
  if (view.intro && view.recent.length === 1) return titleCard(view);
  const idle = { layout: "idle", figure: ["hackdeck"], caption: "Standing by" };
  return count(view.gauges) ?? (view.timers.length ? { layout: "none" } : idle);
}

/** Gives the game's main gauge or else a tracker, if there is one. */
function count(/** @type {Gauge[]} */ gauges) {
  if (gauges.length) return gaugeContent(gauges);
  return mainItem() && itemContent(mainItem());
}

/** Revealed text stands beside the count. */
export function revealContent(/** @type {Gauge[]} */ gauges) {
  return { ...count(gauges), layout: "reveal", caption: "", prose: showReveals().map(paragraph) };
}

function titleCard(/** @type {View} */ { title, intro, gauges }) {
  return { layout: "title", figure: [title], prose: [paragraph(intro)], gauges: allCards(gauges) };
}

function ending(/** @type {EndingView} */ { won, text, summary }) {
  const facts = summary.length > 0 && el("ul.summary", summary.map((fact) => el("li", fact)));
  const [figure, tone] = won ? ["You win", "good"] : ["You lose", "danger"];
  return { layout: "ending", figure: [figure], tone, prose: [text && paragraph(text), facts] };
}

function onBreak(/** @type {View} */ view) {
  const label = view.hacker ? `Next: ${view.hacker}` : "Everything is paused";
  const prose = view.recent.slice(-3).map(paragraph);
  return { layout: "break", label, figure: ["Break"], prose };
}

function waiting(/** @type {Question} */ question, /** @type {Gauge[]} */ all) {
  const { why, wanted, entered, notation, against, options } = question;
  const isTheDc = (/** @type {Gauge} */ { label, kind, value, text }) =>
    label.endsWith("DC") && against === `DC ${kind === "word" ? text : value}`;
  const gauges = allCards(all.filter((gauge) => !isTheDc(gauge)));
  if (!wanted.length) {
    const prose = Object.values(options).map((label) => el("span.option", label));
    const caption = prose.length ? "Choose one" : "The GM is choosing";
    return { layout: "choice", label: why, prose, caption, gauges };
  }
  const dice = [...entered, ...wanted.map((die) => ({ die, wanted: true }))];
  const caption = `Roll ${named(wanted) || notation.replaceAll("+", " + ")}`;
  const figure = against ? difficulty(against) : [];
  return { layout: "waiting", label: why, dice, figure, caption, gauges };
}

/** Counts dice that have names, as in "1 ability + 2 difficulty". */
function named(dice) {
  const names = dice.map((die) => die.name).filter(Boolean);
  const numbered = (name) => `${names.filter((other) => other === name).length} ${name}`;
  return [...new Set(names)].map(numbered).join(" + ");
}
