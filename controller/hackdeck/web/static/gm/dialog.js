// The dialog that covers the page with a sheet, such as a form or a menu. Updates to the page never
// redraw it. A sheet that is opened from another hides it, and Back shows it again as it was left.

import { byId, el, fill, findAll, paragraph } from "../shared/dom.js";
import { capital } from "../shared/words.js";
import { act, blockTapsBriefly, stamp } from "./deck.js";
import { goTo, remember, watchBack } from "./history.js";
import { button } from "./widgets.js";

// Safari has no <dialog> before 15.4, so this module keeps the focus and handles Escape itself.
const [backdrop, dialog] = [byId("backdrop"), byId("dialog")];
const sheets = []; // the last is the one on show
let opener = null; // what had the focus before the dialog opened

watchBack(keepSheets);
addEventListener("keydown", ({ key, isComposing }) => {
  if (key === "Escape" && !isComposing && sheets.length) goBack();
});
// The dialog is last on the page, so focus that goes from it to the page was moving backwards.
addEventListener("focusin", ({ target, relatedTarget }) => {
  const isInside = (node) => node instanceof Node && dialog.contains(node);
  if (backdrop.hidden || isInside(target)) return;
  const ends = findAll(isInside(relatedTarget) ? "#dialog .foot > :enabled" : "#dialog-title");
  ends.pop().focus();
});

/** Opens a sheet over the others. An open sheet with the same `key`, or with one that is in
 * `replaces`, is closed first, with all that were opened from it.
 *
 * `onLeave` is called when the sheet closes, and `onReturn` when Back shows it again. With `back`,
 * the button that would close every sheet closes only this one. */
export function openDialog({ title, body, notice = null, buttons = null, ...options }) {
  const { key = title, replaces = [], onLeave = null, onReturn = null, back = false } = options;
  const away = back ? button("Back", goBack) : button("Close", closeDialog, "harmless");
  const replaced = sheets.findIndex((sheet) => [key, ...replaces].includes(sheet.key));
  if (replaced >= 0) dropSheets(replaced);
  const heading = el("h2", { id: "dialog-title", tabIndex: -1 }, title);
  const scroller = el(".body", body);
  const nodes = [heading, scroller, notice, el(".row.foot", away, buttons)];
  for (const sheet of sheets) if (sheet.scroller.isConnected) sheet.top = sheet.scroller.scrollTop;
  sheets.push({ key, nodes, heading, scroller, top: 0, onLeave, onReturn });
  showLastSheet();
}

function dropSheets(kept) {
  for (const { onLeave } of sheets.splice(kept)) onLeave?.();
}

function showLastSheet() {
  const [sheet] = sheets.slice(-1);
  if (sheet || !backdrop.hidden) blockTapsBriefly(); // Close lies over Undo
  remember({ sheets: sheets.length });
  if (sheet && backdrop.hidden) opener = document.activeElement;
  fill(dialog, sheet?.nodes);
  backdrop.hidden = !sheet;
  (sheet?.heading ?? opener)?.focus({ preventScroll: true });
  if (sheet) sheet.scroller.scrollTop = sheet.top;
  else opener = null;
}

function keepSheets(kept) {
  dropSheets(kept);
  showLastSheet();
  sheets[kept - 1]?.onReturn?.();
}

export const goBack = () => keepSheets(Math.max(0, sheets.length - 1));
export const closeDialog = () => keepSheets(0);

export function leaveFor(address) {
  closeDialog();
  goTo(address);
}

/** Each item is `[label, handler]` or `[label, verb, args, words]`. A command is refused if the
 * game has changed since the menu opened. */
export function openMenu(title, items, { seen = stamp(), back = false } = {}) {
  const play = (verb, args, words) => async () => {
    if (await act(verb, args, words, seen)) closeDialog();
  };
  const row = ([label, what, args, words]) =>
    button(label, typeof what === "string" ? play(what, args, words) : what, "item");
  openDialog({ title, body: el(".list", items.map(row)), back });
}

export const errorLines = (error) =>
  el(".warning", { role: "alert" }, error.split("\n").map(paragraph));

export const showError = (title, error, options = {}) =>
  openDialog({ title, body: errorLines(error), ...options });

/** Gives a place for one refusal, above the dialog's buttons. */
export function noticeBox() {
  const node = el("p.warning.notice", { role: "alert", hidden: true });
  const say = (words) => Object.assign(node, { textContent: capital(words ?? ""), hidden: !words });
  return { node, say };
}
