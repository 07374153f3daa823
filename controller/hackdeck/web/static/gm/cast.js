// The Cast tab: hackers, targets, and the GM's additions to the game's tables.

import { ask, deck, toast } from "./deck.js";
import { button, byId, capital, draw, el } from "./dom.js";
import { openForm, opening, openMenuOf, SAVING } from "./form.js";
import { openMenu } from "./sheet.js";

export function drawCast({ seats, target, gm }) {
  draw(byId("cast"), [seats, target, gm.sheets, gm.assumes], () => [
    gm.sheets.map((kind) => group(kind, members(kind, seats, target))),
    gm.assumes && [
      el("h3", "Where the rules are silent"),
      el(".list", button("Assumed values", opening("assume", SAVING), "line")),
    ],
    !gm.sheets.length && el("p.note", "This game has no hackers. Begin another under More."),
  ]);
}

function members({ verb, names }, seats, target) {
  if (verb === "hacker") return seats;
  return names.map((name) => ({ name, selected: verb === "target" && name === target }));
}

const isCast = ({ verb }) => verb === "hacker" || verb === "target";

function group(kind, all) {
  const row = ({ name, badge, selected }) =>
    button(
      [el("span", name, badge && el("small", badge)), selected && el("b", "Selected")],
      () => openMenuOf(kind.verb, name),
      "line",
    );
  const title = isCast(kind) ? `${capital(kind.what)}s` : `Your own ${kind.what}s`;
  const add = button(`Add a ${kind.what}`, () => addTo(kind), "line.add");
  return [el("h3", title), el(".list", all.map(row), add)];
}

export async function addTo({ verb, what }) {
  const fresh = () => openForm(verb, { title: `New ${what}`, button: "Add" });
  if (verb !== "hacker") return fresh();
  const { roster, error } = await ask("/api/gm/roster");
  if (!roster) return toast(error);
  if (!roster.length) return fresh();
  openMenu("Who hacks?", [
    ...roster.map((name) => [name, verb, { name, select: "no" }]),
    ["Someone new", fresh],
  ]);
}

/** The first of hacker and target that the game needs and has not got. */
export const lacking = () =>
  deck.state.gm.sheets.find((kind) => isCast(kind) && !kind.names.length);
