// The bar at the foot of every tab: undo and the main move, or the dice that are wanted.

import { byId, el, fill } from "../shared/dom.js";
import { percent } from "../shared/words.js";
import { act, sending } from "./deck.js";
import { askingPanel } from "./dice.js";
import { openForm } from "./form.js";
import { setupAction } from "./more.js";
import { button, draw } from "./widgets.js";

const bar = el(".move-bar");

/** `moves` has the GM's odds and refusals for this state, and is null until they have come. */
export function drawActionBar(/** @type {ConsoleState} */ state, moves) {
  const node = state.asking ? askingPanel(state) : moveBar(state, moves);
  if (byId("action-bar").firstChild !== node) fill(byId("action-bar"), node);
}

/** Among several hackers the main move ends a turn, so the hacker's own move stands above it. */
function moveBar(/** @type {ConsoleState} */ state, moves) {
  const { hacker, gm } = state;
  const { go, suggested } = moves ?? state;
  const setup = setupAction(state);
  const own = !setup && suggested?.verb !== go.verb && suggested;
  draw(bar, [setup?.label ?? go, own, hacker, gm.can_undo, gm.can_redo], () => [
    own && moveButton(own, `${hacker}: ${own.label}`, "item.suggested", "likely"),
    el(
      ".row",
      button("Undo", sending("undo"), "", { disabled: !gm.can_undo }),
      gm.can_redo && button("Redo", sending("redo")),
      setup
        ? button(setup.label, setup.onclick, "main", { id: "go" })
        : moveButton(go, go.label, "main", "go"),
    ),
  ]);
  return bar;
}

/** A tap makes the move. If it leaves a choice or the rules refuse it, its form opens instead. */
function moveButton({ verb, args, fixed, opens, refusal, chance = null }, label, classes, id) {
  const make = () => (opens || refusal ? openForm(verb, { fixed, acts: true }) : act(verb, args));
  return button([el("span", label), el("b", percent(chance))], make, classes, { id });
}
