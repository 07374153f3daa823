// The More tab: games, the scene's text, settings and the typed line.

import { byId, el, fill } from "../shared/dom.js";
import { percent } from "../shared/words.js";
import { ask, DRAFT_PAGE, preparing, send, sending, stamp, unlessBlocked } from "./deck.js";
import { errorLines, leaveFor, openDialog, openMenu, showError } from "./dialog.js";
import { opening, SAVING } from "./form.js";
import { addTo, missingParticipant } from "./participants.js";
import { saveAsScenario } from "./save-scenario.js";
import { openBackup, savedGames } from "./saved.js";
import { openScenarios } from "./scenarios.js";
import { newThing } from "./things.js";
import { button, draw, secretTag } from "./widgets.js";
import { openWifi } from "./wifi.js";

const GAMES = { "New game": newGame, Scenarios: openScenarios, "Saved games": savedGames };

const DRAFTS = { "New draft": newGame, Scenarios: openScenarios, "Earlier drafts": savedGames };
const SAVE = { label: "Save as scenario", onclick: () => saveAsScenario() };
const prepare = () => leaveFor(DRAFT_PAGE);

export function drawMore(/** @type {ConsoleState} */ { gm }) {
  const row = ([label, onclick]) => button(label, onclick, "item");
  const list = (title, ...rows) => [el("h3", title), el(".list", rows.map(row))];
  const waiting = gm.unrevealed && [secretTag(), el("small", gm.unrevealed)];
  const notices = gm.notices.map((notice) => el("p.warning", notice));
  if (preparing) {
    const drafts = list("Drafts", ...Object.entries(DRAFTS));
    return draw(byId("more"), gm.notices, () => [notices, drafts]);
  }
  draw(byId("more"), [gm.unrevealed, gm.notices], () => [
    notices,
    list("Games", ...Object.entries(GAMES), ["Back up or restore", openBackup]),
    list(
      "This scene",
      [el("span", "Reveal text", waiting), opening("reveal", { button: "Show the table" })],
      ["Title and hidden text", opening("story", SAVING)],
      [SAVE.label, SAVE.onclick],
    ),
    list("Unseen by the room", ["Prepare a scenario", prepare]),
    list(
      "The deck",
      ["Settings", opening("setting", SAVING)],
      ["Wi-Fi", openWifi],
      ["Type a line", typeALine],
    ),
  ]);
}

/** Gives the button that replaces the main move while the game is paused or not yet set up. */
export function setupAction(/** @type {ConsoleState} */ state) {
  if (preparing) return SAVE;
  if (state.on_break) return { label: "Continue", onclick: sending("continue") };
  if (state.ending) return null;
  if (state.gm.held) return { label: "Start the timers", onclick: sending("continue") };
  const kind = missingParticipant();
  if (kind) return { label: `Add a ${kind.what}`, onclick: () => addTo(kind) };
  return state.gm.blank && !state.gm.lists.length ? { label: "Begin", onclick: begin } : null;
}

function begin() {
  const [timer, pool] = ["timer", "pool"].map((verb) => newThing(verb, verb, "Start"));
  const rows = { Countdown: timer, "Dice pool": pool, ...GAMES, "Prepare a scenario": prepare };
  openMenu("Begin", Object.entries(rows));
}

export async function newGame() {
  const { games, error } = await ask("/api/gm/games");
  if (!games) return showError("New game", error);
  const rows = Object.entries(games).map(([name, title]) => [title, "game", {}, [name]]);
  openMenu(preparing ? "New draft" : "New game", rows);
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

function replyItems(reply) {
  const { events, help = [], triggers = [], log = [], games = [], chance, waiting, facts } = reply;
  const lines = [
    ...events,
    ...help,
    ...triggers,
    ...log,
    ...games.map(({ number, title, game }) => `${number}: ${title || game}`),
    chance !== undefined && `Chance of success: ${percent(chance)}`,
    waiting && `Waiting for ${waiting}`,
  ].filter(Boolean);
  const values = Object.entries(facts).map(([name, value]) => `${name}=${value ?? "none"}`);
  const shown = lines.length ? lines : ["Done.", values.join(" ")].filter(Boolean);
  return shown.map((line) => el("li", line));
}
