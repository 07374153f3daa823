// The Cast tab: hackers, targets, and the GM's additions to the game's tables.

import { byId, el } from "../shared/dom.js";
import { capital } from "../shared/words.js";
import { ask, deck, preparing, toast } from "./deck.js";
import { openMenu } from "./dialog.js";
import { openForm, opening, openMenuOf, SAVING } from "./form.js";
import { button, draw, secretTag } from "./widgets.js";

export function drawParticipants(/** @type {ConsoleState} */ { seats, target, gm }) {
  draw(byId("participants"), [seats, target, gm.lists, gm.assumes], () => [
    gm.lists.map((kind) => group(kind, members(kind, seats, target))),
    gm.assumes && [
      el("h3", "Where the rules are silent"),
      el(".list", button("Assumed values", opening("assume", SAVING), "item")),
    ],
    !gm.lists.length && el("p.note", "This game has no hackers. Begin another under More."),
  ]);
}

function members({ verb, names, later }, seats, target) {
  if (verb === "hacker") return seats;
  return [
    ...names.map((name) => ({ name, selected: verb === "target" && name === target })),
    ...later.map((name) => ({ name, later: true })),
  ];
}

const isParticipant = ({ verb }) => verb === "hacker" || verb === "target";

function group(kind, all) {
  const row = ({ name, badge, selected, later }) =>
    button(
      [
        el("span", name, later && secretTag("For later"), badge && el("small", badge)),
        selected && !preparing && el("b", "Selected"),
      ],
      () => openMenuOf(kind.verb, name),
      "item",
    );
  const title = isParticipant(kind) ? `${capital(kind.what)}s` : `Your own ${kind.what}s`;
  const add = button(`Add a ${kind.what}`, () => addTo(kind), "item.add");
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

/** Gives the list of hackers or of targets if the game needs one and it is still empty. */
export const missingParticipant = () =>
  deck.state.gm.lists.find(
    (kind) => isParticipant(kind) && !kind.names.length && !kind.later.length,
  );
