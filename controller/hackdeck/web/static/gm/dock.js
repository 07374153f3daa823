// What lies under the thumb on every tab: undo and the main move, or the dice that are wanted.

import { ask, doing, newestOnly, once, report, send, stamp } from "./deck.js";
import { askingPanel } from "./dice.js";
import { button, byId, draw, el, fill, percent } from "./dom.js";
import { FORM, openForm } from "./form.js";
import { nextStep } from "./more.js";

const bar = el(".thumb");
const [main, likely] = [moveButton("main", "go"), moveButton("line.suggested", "likely")];

export function drawDock(state) {
  const node = state.asking ? askingPanel(state) : moveBar(state);
  if (byId("dock").firstChild !== node) fill(byId("dock"), node);
}

/** Among several hackers the main move ends a turn, so the hacker's own move stands above it. */
function moveBar(state) {
  const { go, suggested, hacker, gm } = state;
  const step = nextStep(state);
  const own = !step && suggested?.verb !== go.verb && suggested;
  draw(bar, [step?.label ?? go, own, hacker, gm.can_undo, gm.can_redo], () => [
    own && likely.make(own, `${hacker}: ${own.label}`),
    el(
      ".row",
      button("Undo", doing("undo"), "", { disabled: !gm.can_undo }),
      gm.can_redo && button("Redo", doing("redo")),
      step ? button(step.label, step.take, "main", { id: "go" }) : main.make(go, go.label),
    ),
  ]);
  if (!step) main.showOdds(go);
  if (own) likely.showOdds(own);
  return bar;
}

function moveButton(classes, id) {
  const [odds, askNewest] = [el("b"), newestOnly()];
  return {
    make: (move, label) =>
      button([el("span", label), odds], () => once(() => makeMove(move)), classes, { id }),
    async showOdds({ verb, args }) {
      const form = await askNewest(FORM, { verb, fixed: args, picks: false });
      if (form) fill(odds, form.ok !== false && !form.lead && percent(form.verdict.chance));
    },
  };
}

/** One tap, unless the move leaves a choice or the rules have something to say against it. */
async function makeMove({ verb, args, label }) {
  const seen = stamp();
  const form = await ask(FORM, { verb, fixed: args, picks: false });
  if (form.ok === false) return report(form);
  if (form.lead || form.verdict.refusal) {
    return openForm(verb, { fixed: args, title: label, acts: true });
  }
  return report(await send({ verb, args: form.args }, seen));
}
