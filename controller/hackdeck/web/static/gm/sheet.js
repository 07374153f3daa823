// The panel that slides over the page for a form or a menu. Updates to the page never redraw it.

import { act, blink, stamp } from "./deck.js";
import { button, byId, capital, el, fill } from "./dom.js";

const sheet = byId("sheet");
let leave = null;

sheet.addEventListener("close", () => sheet.open || closeSheet());

/** `onLeave` is called when it closes or gives way to another. */
export function openSheet({ title, body, notice, buttons, onLeave }) {
  leave?.();
  leave = onLeave;
  blink();
  fill(
    sheet,
    el("h2", { id: "sheet-title", tabIndex: -1, autofocus: true }, title),
    el(".body", body),
    notice,
    el(".row.foot", button("Close", closeSheet, "free"), buttons),
  );
  if (!sheet.open) sheet.showModal();
}

export function closeSheet() {
  leave?.();
  leave = null;
  if (sheet.open) blink(); // Close lies over Undo
  sheet.close();
  fill(sheet);
}

/** Each item is `[label, handler]` or `[label, verb, args, words]`. A line holds only for the game
 * as it was when the menu opened. */
export function openMenu(title, items, seen = stamp()) {
  const play = (verb, args, words) => async () => {
    if (await act(verb, args, words, seen)) closeSheet();
  };
  const rows = items
    .filter(Boolean)
    .map(([label, what, args, words]) =>
      button(label, typeof what === "string" ? play(what, args, words) : what, "line"),
    );
  openSheet({ title, body: el(".list", rows) });
}

export const errorLines = (error) =>
  el(
    ".warning",
    { role: "alert" },
    error.split("\n").map((line) => el("p", line)),
  );

export const showError = (title, error) => openSheet({ title, body: errorLines(error) });

/** A place for one refusal, above the sheet's buttons. */
export function noticeBox() {
  const node = el("p.warning.notice", { role: "alert", hidden: true });
  const say = (words) => Object.assign(node, { textContent: capital(words ?? ""), hidden: !words });
  return { node, say };
}
