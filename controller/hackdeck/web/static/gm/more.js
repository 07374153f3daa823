// The More tab: games, the scene's text, settings and the typed line.

import { byId, el, fill } from "../shared/dom.js";
import { percent } from "../shared/words.js";
import { ask, send, sending, stamp, unlessBlocked } from "./deck.js";
import { errorLines, openDialog, openMenu, showError } from "./dialog.js";
import { opening, SAVING } from "./form.js";
import { addTo, missingParticipant } from "./participants.js";
import { openBackup, savedGames } from "./saved.js";
import { openScenarios } from "./scenarios.js";
import { allTimers, newPool, newTimer } from "./timers.js";
import { button, draw, secretTag } from "./widgets.js";

const GAMES = { "New game": newGame, Scenarios: openScenarios, "Saved games": savedGames };

export function drawMore(/** @type {ConsoleState} */ { gm }) {
  const row = ([label, onclick]) => button(label, onclick, "item");
  const list = (title, ...rows) => [el("h3", title), el(".list", rows.map(row))];
  const waiting = gm.unrevealed && [secretTag(), el("small", gm.unrevealed)];
  draw(byId("more"), [gm.unrevealed, gm.notices], () => [
    gm.notices.map((notice) => el("p.warning", notice)),
    list("Games", ...Object.entries(GAMES), ["Back up or restore", openBackup]),
    list(
      "This scene",
      [el("span", "Reveal text", waiting), opening("reveal", { button: "Show the table" })],
      ["Title and hidden text", opening("story", SAVING)],
    ),
    list("The deck", ["Settings", opening("setting", SAVING)], ["Type a line", typeALine]),
  ]);
}

/** Gives the button that replaces the main move while the game is paused or not yet set up. */
export function setupAction(/** @type {ConsoleState} */ state) {
  if (state.on_break) return { label: "Continue", onclick: sending("continue") };
  if (state.gm.held) return { label: "Start the timers", onclick: sending("continue") };
  const kind = missingParticipant();
  if (kind) return { label: `Add a ${kind.what}`, onclick: () => addTo(kind) };
  const blank = !(state.gm.lists.length || state.pools.length || allTimers(state).length);
  return blank ? { label: "Begin", onclick: begin } : null;
}

const begin = () =>
  openMenu("Begin", Object.entries({ Countdown: newTimer, "Dice pool": newPool, ...GAMES }));

async function newGame() {
  const { games, error } = await ask("/api/gm/games");
  if (!games) return showError("New game", error);
  const rows = Object.entries(games).map(([name, title]) => [title, "game", {}, [name]]);
  openMenu("New game", rows);
}

function typeALine() {
  const plain = { autocapitalize: "off", autocomplete: "off", spellcheck: false };
  const box = el("input", { "aria-label": "Line", placeholder: "help", ...plain });
  const answer = el("div", { role: "status" });
  async function play() {
    const line = box.value;
    const reply = await send({ line: line.trim() || "help" }, stamp());
    fill(answer, reply.ok ? el("ul.log", replyItems(reply)) : errorLines(reply.error));
    if (reply.ok && box.value === line) box.value = "";
  }
  const onsubmit = (event) => (event.preventDefault(), unlessBlocked(play));
  openDialog({
    title: "Type a line",
    body: answer,
    notice: el("form.typed", { onsubmit }, box),
    buttons: button("Send", () => unlessBlocked(play), "main"),
  });
  box.focus();
}

function replyItems({ events, help = [], log = [], games = [], chance, waiting, facts }) {
  const lines = [
    ...events,
    ...help,
    ...log,
    ...games.map(({ number, title, game }) => `${number}: ${title || game}`),
    chance !== undefined && `Chance of success: ${percent(chance)}`,
    waiting && `Waiting for ${waiting}`,
  ].filter(Boolean);
  const values = Object.entries(facts).map(([name, value]) => `${name}=${value ?? "none"}`);
  const shown = lines.length ? lines : ["Done.", values.join(" ")].filter(Boolean);
  return shown.map((line) => el("li", line));
}
