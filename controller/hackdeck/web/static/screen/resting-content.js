// Chooses what the content area shows while no event is being played.

import { el, paragraph } from "../shared/dom.js";
import { gaugeContent, gaugesOf } from "./gauges.js";
import { itemContent, mainItem } from "./item-content.js";
import { keepReveals, showReveals } from "./reveals.js";

export function restingContent(/** @type {View} */ view, onRead) {
  if (view.ending) return ending(view.ending);
  if (view.on_break) return onBreak(view);
  if (view.asking) return waiting(view.asking);
  keepReveals(view.revealed);
  if (showReveals(onRead).length) return revealContent();
  const gauges = gaugesOf(view);
  if (gauges.length) return gaugeContent(gauges);
  if (mainItem()) return itemContent(mainItem());
  if (view.timers.length) return { layout: "none" };
  return { layout: "idle", figure: ["hackdeck"], caption: "Standing by" };
}

export function revealContent() {
  return { layout: "reveal", label: "Revealed", prose: showReveals().map(paragraph) };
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

function waiting(/** @type {Question} */ { why, wanted, entered, notation, options }) {
  if (!wanted.length) {
    const prose = Object.values(options).map((label) => el("span.option", label));
    const caption = prose.length ? "Choose one" : "The GM is choosing";
    return { layout: "choice", label: why, prose, caption };
  }
  const dice = [...entered, ...wanted.map((die) => ({ die, wanted: true }))];
  const caption = `Roll ${named(wanted) || notation.replaceAll("+", " + ")}`;
  return { layout: "waiting", label: why, dice, caption };
}

/** Counts dice that have names, as in "1 ability + 2 difficulty". */
function named(dice) {
  const names = dice.map((die) => die.name).filter(Boolean);
  const numbered = (name) => `${names.filter((other) => other === name).length} ${name}`;
  return [...new Set(names)].map(numbered).join(" + ");
}
