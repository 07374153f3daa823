// What lies under the thumb on every tab: undo and the main move, or the dice that are wanted.

import { ask, deck, doing, newestOnly, once, report, send, stamp } from "./deck.js";
import { askingPanel } from "./dice.js";
import { button, byId, draw, el, fill, percent } from "./dom.js";
import { FORM, openForm } from "./form.js";
import { nextStep } from "./more.js";

const bar = el(".row.thumb");
const odds = el("b");
const askNewest = newestOnly();

export function drawDock(state) {
  const node = state.asking ? askingPanel(state) : moveBar(state);
  if (byId("dock").firstChild !== node) fill(byId("dock"), node);
}

function moveBar(state) {
  const { go, gm } = state;
  const step = nextStep(state);
  draw(bar, [step?.label ?? go, gm.can_undo, gm.can_redo], () => [
    button("Undo", doing("undo"), "", { disabled: !gm.can_undo }),
    gm.can_redo && button("Redo", doing("redo")),
    step
      ? button(step.label, step.take, "main", { id: "go" })
      : button([el("span", go.label), odds], () => once(makeMove), "main", { id: "go" }),
  ]);
  if (!step) showOdds(go);
  return bar;
}

async function showOdds({ verb, args }) {
  const form = await askNewest(FORM, { verb, fixed: args });
  if (form) fill(odds, form.ok !== false && !form.lead && percent(form.verdict.chance));
}

/** One tap, unless the move leaves a choice or the rules have something to say against it. */
async function makeMove() {
  const [{ verb, args, label }, seen] = [deck.state.go, stamp()];
  const form = await ask(FORM, { verb, fixed: args });
  if (form.ok === false) return report(form);
  if (form.lead || form.verdict.refusal) {
    return openForm(verb, { fixed: args, title: label, acts: true });
  }
  return report(await send({ verb, args: form.args }, seen));
}
