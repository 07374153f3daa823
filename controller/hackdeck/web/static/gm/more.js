// The More tab: games, the scene's text, settings and the typed line.

import { addTo, lacking } from "./cast.js";
import { ask, doing, once, send, stamp } from "./deck.js";
import { button, byId, count, draw, el, fill, percent, secretTag } from "./dom.js";
import { opening, SAVING } from "./form.js";
import { openScenarios } from "./scenarios.js";
import { errorLines, openMenu, openSheet, showError } from "./sheet.js";
import { allTimers, newPool, newTimer } from "./timers.js";

export function drawMore({ gm }) {
  const list = (title, ...rows) => [
    el("h3", title),
    el(
      ".list",
      rows.map(([label, onclick]) => button(label, onclick, "line")),
    ),
  ];
  const waiting = gm.unrevealed && [secretTag(), el("small", gm.unrevealed)];
  draw(byId("more"), [gm.unrevealed, gm.notices], () => [
    gm.notices.map((notice) => el("p.warning", notice)),
    list("Games", ["New game", newGame], ["Scenarios", openScenarios], ["Saved games", savedGames]),
    list(
      "This scene",
      [el("span", "Reveal text", waiting), opening("reveal", { button: "Show the table" })],
      ["Title and hidden text", opening("story", SAVING)],
    ),
    list("The deck", ["Settings", opening("setting", SAVING)], ["Type a line", typeALine]),
  ]);
}

/** What stands in for the main move until there is a game to make one in. */
export function nextStep(state) {
  if (state.on_break) return { label: "Continue", take: doing("continue") };
  if (state.gm.held) return { label: "Start the timers", take: doing("continue") };
  const kind = lacking();
  if (kind) return { label: `Add a ${kind.what}`, take: () => addTo(kind) };
  const blank = !(state.gm.sheets.length || state.pools.length || allTimers(state).length);
  return blank ? { label: "Begin", take: begin } : null;
}

const begin = () =>
  openMenu("Begin", [
    ["Countdown", newTimer],
    ["Dice pool", newPool],
    ["New game", newGame],
    ["Scenarios", openScenarios],
    ["Saved games", savedGames],
  ]);

async function newGame() {
  const { games, error } = await ask("/api/gm/games");
  if (!games) return showError("New game", error);
  openMenu(
    "New game",
    Object.entries(games).map(([name, title]) => [title, "game", {}, [name]]),
  );
}

async function savedGames() {
  const { saved, error } = await ask("/api/gm/saved");
  if (!saved) return showError("Saved games", error);
  const row = ({ number, title, game, steps, began }) => {
    const day = new Date(began * 1000).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const about = [title && game, count(steps, "step"), day].filter(Boolean).join(" · ");
    return [el("span", title || game, el("small", about)), "open", {}, [String(number)]];
  };
  openMenu(saved.length ? "Saved games" : "No other game is saved", saved.map(row));
}

function typeALine() {
  const plain = { autocapitalize: "off", autocomplete: "off", spellcheck: false };
  const box = el("input", { "aria-label": "Line", placeholder: "help", ...plain });
  const answer = el("div", { role: "status" });
  async function play() {
    const line = box.value;
    const reply = await send({ line: line.trim() || "help" }, stamp());
    fill(
      answer,
      reply.ok
        ? el(
            "ul.log",
            said(reply).map((s) => el("li", s)),
          )
        : errorLines(reply.error),
    );
    if (reply.ok && box.value === line) box.value = "";
  }
  const onsubmit = (event) => (event.preventDefault(), once(play));
  openSheet({
    title: "Type a line",
    body: answer,
    notice: el("form.typed", { onsubmit }, box),
    buttons: button("Send", () => once(play), "main"),
  });
  box.focus();
}

function said({ events, help = [], log = [], games = [], chance, waiting, facts }) {
  const lines = [
    ...events,
    ...help,
    ...log,
    ...games.map(({ number, title, game }) => `${number}: ${title || game}`),
    chance !== undefined && `Chance of success: ${percent(chance)}`,
    waiting && `Waiting for ${waiting}`,
  ].filter(Boolean);
  const standing = Object.entries(facts).map(([name, value]) => `${name}=${value ?? "none"}`);
  return lines.length ? lines : ["Done.", standing.join(" ")].filter(Boolean);
}
