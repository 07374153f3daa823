// The bar at the foot of every tab: undo and the main move, or the dice that are wanted.

import { byId, el, fill } from "../shared/dom.js";
import { percent } from "../shared/words.js";
import { sending } from "./deck.js";
import { askingPanel } from "./dice.js";
import { making } from "./form.js";
import { setupAction } from "./more.js";
import { button, draw } from "./widgets.js";

const bar = el(".move-bar");
let shown = { go: { label: "", verb: "" }, suggested: null };

/** `moves` has the GM's odds and refusals for this state, and is null until they have come. */
export function drawActionBar(/** @type {ConsoleState} */ state, moves) {
  const node = state.asking ? askingPanel(state) : moveBar(state, moves);
  if (byId("action-bar").firstChild !== node) fill(byId("action-bar"), node);
}

/** Among several hackers the main move ends a turn, so the hacker's own move stands above it. */
function moveBar(/** @type {ConsoleState} */ state, moves) {
  const { hacker, gm } = state;
  // While the players hold the deck, the state has their moves, so the GM's are waited for.
  const waits = !moves && state.handed_over;
  const { go, suggested } = (shown = moves ?? (waits ? shown : state));
  const setup = setupAction(state);
  const own = !setup && suggested?.verb !== go.verb && suggested;
  draw(bar, [setup?.label ?? go, own, waits, hacker, gm.can_undo, gm.can_redo], () => [
    own && moveButton(own, `${hacker}: ${own.label}`, "item.suggested", "likely", waits),
    el(
      ".row",
      button("Undo", sending("undo"), "", { disabled: !gm.can_undo }),
      gm.can_redo && button("Redo", sending("redo")),
      setup
        ? button(setup.label, setup.onclick, "main", { id: "go" })
        : moveButton(go, go.label, "main", "go", waits),
    ),
  ]);
  return bar;
}

function moveButton(move, label, classes, id, waits) {
  const words = [el("span", label), el("b", percent(move.chance ?? null))];
  const make = making(move, { acts: true });
  return button(words, make, classes, { id, disabled: waits || !move.verb });
}
