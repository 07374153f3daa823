// The deck as this page knows it, and the one way in which the page changes it.

import { follow } from "../shared/link.js";
import { byId, capital, el, fill } from "./dom.js";

const PATIENCE_MS = 8000;
const DOUBLE_TAP_MS = 350;
const TOAST_MS = 5000;
const UNDOINGS = ["undo", "redo"];
const STALE = "The game had moved on, so nothing was done. Look again.";
const SILENT = "The deck did not answer. Check the log before trying again.";

/** `state` is the newest message, which came at `arrived`. */
export const deck = { state: null, arrived: 0 };
export const stamp = () => deck.state.gm?.stamp;

const watchers = new Set();

/** Calls `watcher` after each message, until the function that this gives is called. */
export function watch(watcher) {
  watchers.add(watcher);
  return () => watchers.delete(watcher);
}

function arrive(state) {
  if (deck.state && state.gm?.stamp !== stamp() && !document.body.dataset.deaf) blink();
  Object.assign(deck, { state, arrived: performance.now() });
  for (const watcher of [...watchers]) watcher(state);
}

export function connect(onLink) {
  follow("/api/events", { onState: arrive, onLink });
  // A phone that has slept may hold a dead stream, and its clock has stood still.
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
}

async function catchUp() {
  const before = deck.state;
  const state = await ask("/api/state");
  if (state.ok !== false && deck.state === before) arrive(state);
  return state;
}

/** A GET, or with a body a POST. It never throws: any failure is `{ok: false, error}`. */
export async function ask(path, body) {
  const options = { signal: AbortSignal.timeout(PATIENCE_MS) };
  if (body instanceof Blob) Object.assign(options, { method: "POST", body });
  else if (body) {
    const headers = { "content-type": "application/json" };
    Object.assign(options, { method: "POST", headers, body: JSON.stringify(body) });
  }
  try {
    return await (await fetch(path, options)).json();
  } catch {
    return { ok: false, error: SILENT, silent: true };
  }
}

/** An `ask` whose answer is null once a later one has been made. */
export function newestOnly() {
  let newest = 0;
  return async (path, body) => {
    const mine = ++newest;
    const answer = await ask(path, body);
    return mine === newest ? answer : null;
  };
}

/** Sends a change that holds only for the game stamped `seen`. A lost answer is asked for again. */
export async function send(command, seen, path = "/api/command") {
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const post = () => ask(path, { ...command, id, stamp: seen });
  let reply = await post();
  if (reply.silent) reply = await post();
  if (!reply.stale) return reply;
  catchUp();
  return { ...reply, error: STALE };
}

let underWay = 0;
let settling;

/** No button takes a tap during `work` or just after, so a double tap is one tap. */
async function deafDuring(work, to) {
  clearTimeout(settling);
  document.body.dataset.deaf = to;
  underWay++;
  try {
    return await work();
  } finally {
    if (!--underWay) settling = setTimeout(() => delete document.body.dataset.deaf, DOUBLE_TAP_MS);
  }
}

/** For when the page has changed too lately for a tap to have been meant for what it shows now. */
export const blink = () => deafDuring(() => {}, "all");

/** Runs `work`, unless this tap is the echo of the last. */
export const once = (work) => ("deaf" in document.body.dataset ? null : deafDuring(work, "all"));

let toastTimer;

export function toast(words, kind = "warning") {
  clearTimeout(toastTimer);
  fill(byId("toast"), words && el(`p.${kind}`, capital(words)));
  if (words) toastTimer = setTimeout(() => toast(""), TOAST_MS);
}

/** Says why a line was refused, or what it did if the page does not show that already. */
export function report(reply, always = false) {
  if (!reply.ok) toast(reply.error);
  else toast(always || !(reply.waiting || latestIsInSight()) ? reply.events[0] : "", "news");
  return reply;
}

function latestIsInSight() {
  const { top, height } = byId("latest").getBoundingClientRect();
  return height > 0 && top > 0 && top < byId("dock").getBoundingClientRect().top;
}

export const act = (verb, args = {}, words = [], seen = stamp()) =>
  once(async () => report(await send({ verb, args, words }, seen), UNDOINGS.includes(verb)));

/** A handler that plays a line. */
export const doing =
  (verb, args, ...words) =>
  () =>
    act(verb, args, words);

let lastFace = null;

/** Faces of like dice may follow each other at any speed: each waits for the game the last left. */
export function tapFace(face) {
  const { deaf } = document.body.dataset;
  if (deaf === "all") return;
  const before = deaf ? lastFace : deck.state;
  lastFace = deafDuring(async () => {
    const seen = await before;
    if (!seen) return null;
    const reply = report(await send({ verb: "roll", words: [String(face)] }, seen.gm.stamp));
    const now = reply.ok ? await catchUp() : {};
    if (wantsAnother(seen.asking, now.asking)) return now;
    document.body.dataset.deaf = "all";
    return null;
  }, "others");
}

function wantsAnother(before, now) {
  const [die, ...rest] = before.wanted;
  const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
  return now?.why === before.why && same(now.wanted, rest) && same(die, rest[0]);
}
