// What the stage holds when no dice are in the air.

import { make } from "./dom.js";
import { gaugeStage, gaugesOf } from "./gauges.js";
import { keepReveals, showReveals } from "./reveals.js";

export function standing(view, onRead) {
  if (view.on_break) return onBreak(view);
  if (view.asking) return waiting(view.asking);
  keepReveals(view.revealed);
  if (showReveals(onRead).length) return revealStage();
  const gauges = gaugesOf(view);
  if (gauges.length) return gaugeStage(gauges);
  if (view.timers.length) return { scene: "none" };
  return { scene: "idle", figure: ["hackdeck"], caption: "Standing by" };
}

const paragraph = (text) => make("p", "", text);

export function revealStage() {
  return { scene: "reveal", label: "Revealed", prose: showReveals().map(paragraph) };
}

function onBreak(view) {
  const label = view.hacker ? `Next: ${view.hacker}` : "Everything is paused";
  return {
    scene: "break",
    label,
    figure: ["Break"],
    prose: view.recent.slice(-3).map(paragraph),
  };
}

function waiting({ why, wanted, entered, notation, options }) {
  if (!wanted.length) {
    const prose = Object.values(options).map((label) => make("span", "option", label));
    return { scene: "choice", label: why, prose, caption: "Choose one" };
  }
  const dice = [...entered, ...wanted.map((die) => ({ die, wanted: true }))];
  return {
    scene: "waiting",
    label: why,
    dice,
    caption: `Roll ${named(wanted) || notation.replaceAll("+", " + ")}`,
  };
}

/** "1 ability + 2 difficulty", for dice that go by name. */
function named(dice) {
  const names = dice.map((die) => die.name).filter(Boolean);
  const count = (name) => `${names.filter((other) => other === name).length} ${name}`;
  return [...new Set(names)].map(count).join(" + ");
}
