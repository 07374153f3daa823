// Making or changing a trigger. Each of its lines is made by picking a verb and filling a form.

import { el } from "../shared/dom.js";
import { openMenu } from "./dialog.js";
import { sendingForm, showForm } from "./form.js";
import { button, draw } from "./widgets.js";

/** `typed` is kept while a line is being made, and its `do` holds the lines as text. */
export function openTrigger(id = 0, typed = {}) {
  const lines = el(".list");
  const reopen = () => openTrigger(id, typed);
  const onShow = (form, refresh) => {
    const texts = form.lines.map(({ text }) => text);
    const keep = (changed, then) => ((typed.do = changed.join("\n")), then());
    const replaced = (at, ...by) => [...texts.slice(0, at), ...by, ...texts.slice(at + 1)];
    const edit = (at, verb, args) =>
      openLine(verb, args, texts.slice(0, at), (text) => keep(replaced(at, text), reopen));
    const raise = (at) =>
      replaced(at).flatMap((text, n) => (n === at - 1 ? [texts[at], text] : text));
    const small = (sign, label, changed) =>
      button(sign, () => keep(changed, refresh), "", { "aria-label": label });
    const row = ({ words, verb, args }, at) =>
      el(
        ".row",
        button(words, () => edit(at, verb, args), "item.grow"),
        at > 0 && small("↑", `Move line ${at + 1} up`, raise(at)),
        small("×", `Remove line ${at + 1}`, replaced(at)),
      );
    const add = () => pickVerb(form, (verb) => edit(texts.length, verb, {}));
    draw(lines, texts, () => [form.lines.map(row), button("Add a line", add, "item.add")]);
  };
  return showForm("/api/gm/trigger-form", { id, typed }, {
    title: id ? "Change the trigger" : "New trigger",
    button: id ? "Save" : "Add",
    below: [el("h3", "Then, in this order"), lines],
    onShow,
    finish: sendingForm("when"),
  });
}

function pickVerb({ usual_verbs, other_verbs }, pick) {
  const rows = (verbs) => Object.entries(verbs).map(([verb, label]) => [label, () => pick(verb)]);
  const others = () => openMenu("What else happens?", rows(other_verbs), { back: true });
  openMenu("What happens?", [...rows(usual_verbs), ["Something else", others]], { back: true });
}

function openLine(verb, args, before, done) {
  const caution = el("p.note");
  return showForm("/api/gm/line-form", { verb, typed: { ...args }, before }, {
    button: "Keep the line",
    below: caution,
    onShow: ({ summary }) => (caution.textContent = summary),
    back: true,
    finish: async ({ text }) => void (await done(text)),
  });
}
