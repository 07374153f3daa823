// The Cast tab: hackers, targets, and the GM's additions to the game's tables.

import { ask, deck, toast } from "./deck.js";
import { button, byId, capital, draw, el } from "./dom.js";
import { openForm, opening, renaming, SAVING } from "./form.js";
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
  const row = ({ name, badge, selected }, place) =>
    button(
      [el("span", name, badge && el("small", badge)), selected && el("b", "Selected")],
      () => openMenu(name, choices(kind, name, place, all.length)),
      "line",
    );
  const title = isCast(kind) ? `${capital(kind.what)}s` : `Your own ${kind.what}s`;
  const add = button(`Add a ${kind.what}`, () => addTo(kind), "line.add");
  return [el("h3", title), el(".list", all.map(row), add)];
}

function choices(kind, name, place, many) {
  const { verb, what } = kind;
  const moveTo = (label, to) => [label, "order", { who: name, place: String(to + 1) }];
  return [
    isCast(kind) && ["Select", verb, { name }],
    ["Change", opening(verb, { title: name, fixed: { name }, ...SAVING })],
    ["Rename", renaming(what, name)],
    verb === "hacker" && place > 0 && moveTo("Go earlier", place - 1),
    verb === "hacker" && place < many - 1 && moveTo("Go later", place + 1),
    ["Remove", "remove", { name, what }],
  ];
}

export async function addTo({ verb, what }) {
  const fresh = () => openForm(verb, { title: `New ${what}`, button: "Add" });
  if (verb !== "hacker") return fresh();
  const { roster, error } = await ask("/api/gm/roster");
  if (!roster) return toast(error);
  if (!roster.length) return fresh();
  // It is a bare name that brings a hacker's numbers back from the roster.
  openMenu("Who hacks?", [
    ...roster.map((name) => [name, verb, {}, [name]]),
    ["Someone new", fresh],
  ]);
}

/** The first of hacker and target that the game needs and has not got. */
export const lacking = () =>
  deck.state.gm.sheets.find((kind) => isCast(kind) && !kind.names.length);
