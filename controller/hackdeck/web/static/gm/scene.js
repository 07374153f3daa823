// The Scene tab: what waits to be unveiled, the triggers, and finishing the scene.

import { byId, el } from "../shared/dom.js";
import { act, preparing, sending } from "./deck.js";
import { fetched } from "./fetched.js";
import { opening, SAVING } from "./form.js";
import { newGame } from "./more.js";
import { drawThings, thingCard } from "./things.js";
import { openTrigger } from "./triggers.js";
import { button, draw, group } from "./widgets.js";

let listedAt; // the stamp of the state whose triggers are on show, since their numbers change

byId("add-trigger").onclick = () => openTrigger();

const drawWaiting = fetched("/api/gm/waiting", ({ later, triggers, stamp }) => {
  listedAt = stamp;
  draw(byId("later"), later, () => later.length > 0 && [el("h3", "For later"), later.map(waiting)]);
  draw(byId("triggers"), triggers, () => triggers.map(triggerCard));
});

export function drawScene(/** @type {ConsoleState} */ { title, ending, gm }) {
  drawThings();
  drawWaiting();
  draw(byId("scene-story"), [title, gm.game], () => preparing && heading(title, gm.game));
  draw(byId("finish"), ending, () => !preparing && (endingCard(ending) || finishing()));
}

const heading = (title, game) => [
  button(el("span", `Game: ${game}`, el("small", "Tap to begin a new draft")), newGame, "item"),
  button(el("span", "Title and opening", el("small", title)), opening("story", SAVING), "item"),
];

function waiting(thing) {
  const { name, causes } = thing;
  const note = causes.length ? `Unveiled: ${causes.join("; ")}.` : "No trigger unveils it.";
  return thingCard(thing, button("Unveil", sending("unveil", { name }), "play"), note);
}

function triggerCard({ number, id, cause, lines, declared_by }) {
  const byNumber = (verb) => () => act(verb, { number: String(number) }, [], listedAt);
  const change = declared_by
    ? opening(declared_by.verb, { ...declared_by, title: cause, ...SAVING })
    : () => openTrigger(id);
  return el(
    ".card",
    group(cause),
    el("h2", cause),
    el("ul.log", lines.map((line) => el("li.secret", line))),
    el(
      ".row.small",
      !preparing && button("Fire", byNumber("fire-trigger"), "play"),
      button("Change", change),
      button("Drop", byNumber("drop-trigger")),
    ),
  );
}

function finishing() {
  const tile = (ending, title) =>
    button(title, opening("finish", { title, fixed: { ending }, button: title }), "item");
  const tiles = el(".tiles", tile("won", "Finish won"), tile("lost", "Finish lost"));
  return [el("h3", "The ending"), tiles];
}

export const endingCard = (/** @type {EndingView} */ ending) =>
  ending &&
  el(
    `.card.ending.${ending.won ? "won" : "lost"}`,
    el("h2", `The scene is ${ending.won ? "won" : "lost"}`),
    el("p", ending.text),
    el("ul.log", ending.summary.map((line) => el("li", line))),
    el("p.note", "Undo takes the ending back."),
  );
