// What lies under the thumb on every tab: undo and the main move, or the dice that are wanted.

import { act, doing } from "./deck.js";
import { askingPanel } from "./dice.js";
import { button, byId, draw, el, fill, percent } from "./dom.js";
import { openForm } from "./form.js";
import { nextStep } from "./more.js";

const bar = el(".thumb");

/** `judged` is the GM's own account of the moves, with odds, once it has come for this state. */
export function drawDock(state, judged) {
  const node = state.asking ? askingPanel(state) : moveBar(state, judged);
  if (byId("dock").firstChild !== node) fill(byId("dock"), node);
}

/** Among several hackers the main move ends a turn, so the hacker's own move stands above it. */
function moveBar(state, judged) {
  const { hacker, gm } = state;
  const { go, suggested } = judged ?? state;
  const step = nextStep(state);
  const own = !step && suggested?.verb !== go.verb && suggested;
  draw(bar, [step?.label ?? go, own, hacker, gm.can_undo, gm.can_redo], () => [
    own && moveButton(own, `${hacker}: ${own.label}`, "line.suggested", "likely"),
    el(
      ".row",
      button("Undo", doing("undo"), "", { disabled: !gm.can_undo }),
      gm.can_redo && button("Redo", doing("redo")),
      step
        ? button(step.label, step.take, "main", { id: "go" })
        : moveButton(go, go.label, "main", "go"),
    ),
  ]);
  return bar;
}

/** One tap, unless the move leaves a choice or the rules have something to say against it. */
function moveButton({ verb, args, fixed, opens, refusal, chance = null }, label, classes, id) {
  const make = () => (opens || refusal ? openForm(verb, { fixed, acts: true }) : act(verb, args));
  return button([el("span", label), el("b", percent(chance))], make, classes, { id });
}
