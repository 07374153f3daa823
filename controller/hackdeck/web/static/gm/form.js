// A form for any verb. The page keeps what was typed; the deck says what to show and what to send.

import { el, fill } from "../shared/dom.js";
import { percent } from "../shared/words.js";
import {
  act,
  ask,
  deck,
  newestOnly,
  preparing,
  report,
  send,
  stamp,
  toast,
  unlessBlocked,
  watch,
} from "./deck.js";
import { closeDialog, noticeBox, openDialog, openMenu } from "./dialog.js";
import { field } from "./fields.js";
import { button, fold } from "./widgets.js";

const FORM = "/api/gm/form";
const USUAL_IN_A_DRAFT = ["later", "hidden"];
export const SAVING = { button: "Save" };

/** `fixed`, `typed` and `only` go to the deck. `acts` marks a move by the selected hacker. */
export function openForm(verb, options = {}) {
  const { fixed = {}, only = [] } = options;
  const wanted = { verb, fixed, only, typed: { ...options.typed } };
  return showForm(FORM, wanted, { ...options, finish: sendingForm(verb) });
}

/** Gives a `finish` that sends a form's values, and closes it unless they are refused. */
export const sendingForm = (verb) => async (form, seen, close) => {
  const reply = form.unchanged ? null : await send({ verb, args: form.args }, seen);
  if (reply && !reply.ok) return reply.error;
  close();
  if (reply) report(reply);
};

/** Shows the form that `path` gives for `wanted`, with the nodes `below` after its rows. `onShow`
 * is given each answer. `finish` is given the last, and may answer with a refusal. */
export async function showForm(path, wanted, options) {
  const { acts = false, below, back, onShow, finish } = options;
  const first = await ask(path, wanted);
  if (first.ok === false) return toast(first.error);

  const notice = noticeBox();
  const [who, later, odds] = [el("p.who"), el("p.note"), el("b")];
  const label = options.button ?? first.label;
  const go = button([el("span", label), odds], () => unlessBlocked(submit), "main");
  const fields = new Fields(wanted.typed, refresh, () => go.disabled || go.click());
  const askNewest = newestOnly();
  let open = true;

  function show(form) {
    const { hacker, target } = deck.state;
    fill(who, acts && hacker && target && `${hacker} against ${target}`);
    if (form.ok === false) return notice.say(form.error);
    fields.show(form);
    onShow?.(form, refresh);
    fill(later, form.later.length > 0 && `Asked after the roll: ${form.later.join(", ")}.`);
    fill(odds, percent(form.verdict.chance));
    const refusal = form.verdict.refusal;
    notice.say(refusal);
    go.disabled = Boolean(refusal);
  }

  async function refresh() {
    const form = await askNewest(path, wanted);
    if (form && open) show(form);
  }

  async function submit() {
    const seen = stamp();
    const form = await ask(path, wanted);
    if (!open) return;
    if (form.ok === false || form.verdict.refusal) return show(form);
    const refusal = await finish(form, seen, () => open && closeDialog());
    if (refusal) notice.say(refusal);
  }

  const unwatch = watch(refresh);
  openDialog({
    title: options.title ?? first.label,
    body: [who, acts && el("p.note", first.summary), fields.nodes, later, below],
    notice: notice.node,
    buttons: go,
    back,
    onLeave: () => (unwatch(), (open = false)),
  });
  show(first);
  document.querySelector(".lead [aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
}

const isRare = ({ name, more }) => more && !(preparing && USUAL_IN_A_DRAFT.includes(name));

/** Holds the rows of a form. A row that is there already is left in place, with its caret. */
class Fields {
  #rows = new Map();
  #usual = el(".fields");
  #rare = el(".fields");
  #fold = fold(Symbol(), "More options", this.#rare);
  nodes = [this.#usual, this.#fold];

  constructor(typed, onChange, onEnter) {
    this.typed = typed;
    this.onChange = onChange;
    for (const node of this.nodes) {
      node.onkeydown = ({ key, target }) => {
        if (key === "Enter" && target.matches("input")) onEnter();
      };
    }
  }

  show({ entries, lead, picks }) {
    const nodes = entries.map((entry) =>
      this.#row(entry, entry.name === lead && entry.type !== "open", picks),
    );
    const folds = entries.length > 1;
    const rare = nodes.filter((_, at) => folds && isRare(entries[at]));
    const usual = nodes.filter((node) => !rare.includes(node));
    arrange(this.#usual, usual);
    arrange(this.#rare, rare);
    this.#fold.hidden = !rare.length;
  }

  #row(entry, leads, picks) {
    const { name, type, options } = entry;
    const shape = JSON.stringify([type, options, type === "choice" && !entry.value]);
    // The choice of what to do must not shift under a finger when the game changes.
    if (leads) this.typed[name] ??= entry.value;
    if (this.#rows.get(name)?.shape !== shape) {
      const change = (value) => ((this.typed[name] = value), this.onChange());
      this.#rows.set(name, { shape, ...field(entry, change, leads) });
    }
    const row = this.#rows.get(name);
    const typed = this.typed[name] ?? entry.value;
    row.show(type === "choice" && !(typed in options) ? entry.value : typed);
    row.showVerdicts?.(picks);
    return row.node;
  }
}

function arrange(parent, nodes) {
  for (const child of [...parent.children]) if (!nodes.includes(child)) child.remove();
  nodes.forEach((node, at) => {
    if (parent.children[at] !== node) parent.insertBefore(node, parent.children[at] ?? null);
  });
}

export const opening = (verb, options) => () => openForm(verb, options);

/** Gives a tap handler for a move. One that leaves a choice, or is refused, opens its form. */
export const making = ({ verb, args, fixed, opens, refusal }, options) =>
  opens || refusal ? opening(verb, { fixed, ...options }) : () => act(verb, args);

/** Opens the deck's menu for a timer, pool, hacker or other record. `verb` is what made it. */
export async function openMenuOf(verb, name) {
  const seen = stamp();
  const { moves, error } = await ask(`/api/gm/menu?${new URLSearchParams({ verb, name })}`);
  if (!moves) return toast(error);
  const row = ({ label, note, verb, args, fixed, opens }) => {
    const words = [el("span", label), note && el("b", note)];
    const form = { title: `${label}: ${name}`, fixed, typed: args, ...SAVING };
    return opens ? [words, opening(verb, form)] : [words, verb, args];
  };
  openMenu(name, moves.map(row), { seen });
}
