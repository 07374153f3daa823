// The dialog that covers the page with a form or a menu. Updates to the page never redraw it.

import { byId, el, fill, paragraph } from "../shared/dom.js";
import { capital } from "../shared/words.js";
import { act, blockTapsBriefly, stamp } from "./deck.js";
import { button } from "./widgets.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
let leave = null;

dialog.addEventListener("close", () => dialog.open || closeDialog());

/** `onLeave` is called when the dialog closes or gives way to another. With `back`, the button
 * that would close it calls that instead. */
export function openDialog({ title, body, notice = null, buttons = null, ...handlers }) {
  const { onLeave = null, back = null } = handlers;
  const away = back ? button("Back", back) : button("Close", closeDialog, "harmless");
  leave?.();
  leave = onLeave;
  blockTapsBriefly();
  fill(
    dialog,
    el("h2", { id: "dialog-title", tabIndex: -1, autofocus: true }, title),
    el(".body", body),
    notice,
    el(".row.foot", away, buttons),
  );
  if (!dialog.open) dialog.showModal();
}

export function closeDialog() {
  leave?.();
  leave = null;
  if (dialog.open) blockTapsBriefly(); // Close lies over Undo
  dialog.close();
  fill(dialog);
}

/** Each item is `[label, handler]` or `[label, verb, args, words]`. A command is refused if the
 * game has changed since the menu opened. */
export function openMenu(title, items, { seen = stamp(), back = null } = {}) {
  const play = (verb, args, words) => async () => {
    if (await act(verb, args, words, seen)) closeDialog();
  };
  const row = ([label, what, args, words]) =>
    button(label, typeof what === "string" ? play(what, args, words) : what, "item");
  openDialog({ title, body: el(".list", items.map(row)), back });
}

export const errorLines = (error) =>
  el(".warning", { role: "alert" }, error.split("\n").map(paragraph));

export const showError = (title, error) => openDialog({ title, body: errorLines(error) });

/** Gives a place for one refusal, above the dialog's buttons. */
export function noticeBox() {
  const node = el("p.warning.notice", { role: "alert", hidden: true });
  const say = (words) => Object.assign(node, { textContent: capital(words ?? ""), hidden: !words });
  return { node, say };
}
