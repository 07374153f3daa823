// Trackers, checks, codes and files: their rows on the Play tab, and their cards on the others.

import { byId, el, fill } from "../shared/dom.js";
import { capital, percent } from "../shared/words.js";
import { preparing, sending } from "./deck.js";
import { fetched } from "./fetched.js";
import { making, opening, openMenuOf, SAVING } from "./form.js";
import { button, card, draw, secretTag } from "./widgets.js";

const MOST_ON_PLAY = 8;
const TRACKERS = { pool: "pool", clock: "clock", usage: "usage die", tension: "tension pool" };
const OF_THE_SCENE = { check: "check", code: "code", file: "file" };

export const newThing = (verb, what = verb, label = "Add") =>
  opening(verb, { title: `New ${what}`, button: preparing ? "Add" : label });

const adding = (kinds, label) =>
  Object.entries(kinds).map(([verb, what]) =>
    button(`Add a ${what}`, newThing(verb, what, label), "item"),
  );

fill(byId("add-trackers"), adding({ timer: "timer", ...TRACKERS }, "Start"));
if (!preparing) byId("add-trackers").append(button("Skip time", opening("advance"), "item"));
fill(byId("add-things"), adding(OF_THE_SCENE));

export const drawThings = fetched("/api/gm/things", ({ things, ticks, ready_made }) => {
  // Timers in play have cards of their own, whose digits run.
  const isTracker = ({ verb }) => verb in TRACKERS || (preparing && verb === "timer");
  const trackers = things.filter(isTracker);
  const others = things.filter(({ verb }) => verb in OF_THE_SCENE);
  const rows = things.filter(({ verb }) => verb !== "timer" && verb !== "file");
  const inPlay = (thing) => thingCard(thing, buttonsOf(thing), oddsOf(thing, ticks));
  draw(byId("trackers"), trackers, () => trackers.map(inPlay));
  draw(byId("scene-things"), others, () => others.map(inPlay));
  draw(byId("things"), rows, () => summary(rows));
  draw(byId("ready-made"), ready_made, () => ready_made.map(readyMade));
});

const menuOf = (thing) => () => openMenuOf(thing.verb, thing.name);
const secretOf = ({ secret }) => secret && secretTag(secret);
const answerOf = ({ answer }) => answer && el("span.secret", `Answer: ${answer}`);

function readyMade({ label, verb, args }) {
  const form = { title: label, typed: args, button: preparing ? "Add" : "Start" };
  return button(label, opening(verb, form), "item");
}

/** The move's label names the thing, which the button stands beside, so only its verb shows. */
function playButton({ play, chance }) {
  if (!play) return null;
  const words = [play.label.split(" ")[0], play.decides && el("b", ` ${percent(chance)}`)];
  return button(words, making(play, { title: play.label }), "play", { "aria-label": play.label });
}

function summary(things) {
  const row = (thing) => {
    const about = el("small", thing.paused && "Paused ", answerOf(thing), secretOf(thing));
    const standing = el(`b.${thing.danger ? "danger" : ""}`, thing.standing);
    const words = [el("span", thing.name, about), standing];
    return el(".row", button(words, menuOf(thing), "item.grow"), playButton(thing));
  };
  const playable = [...things].sort((a, b) => Number(!a.play) - Number(!b.play));
  const more = playable.splice(MOST_ON_PLAY).length;
  return [playable.map(row), more > 0 && el("p.note", `And ${more} more under Timers and Scene.`)];
}

function oddsOf({ verb, chance = null, soon = null }, ticks) {
  if (verb === "check") return preparing && `Passes ${percent(chance)} of the time.`;
  if (soon === null) return "";
  const end = verb === "tension" ? "Trouble" : "Ends";
  const [next, within] = [chance, soon].map((odds) => percent(odds, "under 1%", "over 99%"));
  return `${end} on the next tick: ${next}. Within ${ticks}: ${within}.`;
}

function buttonsOf(thing) {
  const { verb, name, size } = thing;
  const resize = (by) => sending("set", { [`pools.${name}`]: String(size + by) });
  return [
    playButton(thing),
    verb === "pool" && button("Remove a die", resize(-1), "", { disabled: !size }),
    verb === "pool" && button("Add a die", resize(1)),
  ];
}

/** Gives the card of anything that the deck lists. In a draft, Change replaces its `buttons`. */
export function thingCard(thing, buttons, note) {
  const { verb, name, about, paused, standing, danger, text } = thing;
  const kind = [capital(TRACKERS[verb] ?? verb), about, paused && "Paused"].filter(Boolean);
  const change = opening(verb, { title: `Change: ${name}`, fixed: { name }, ...SAVING });
  return card({
    name,
    about: [kind.join(" · "), secretOf(thing)],
    value: el(`strong.${danger ? "danger" : ""}`, standing),
    body: [el("p", answerOf(thing)), el("p.text", text), el("p.note", note)],
    buttons: [preparing ? button("Change", change) : buttons, button("More", menuOf(thing))],
  });
}
