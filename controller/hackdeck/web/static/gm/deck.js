// Holds the deck's newest state, and sends it requests and commands.

import { byId, el, fill } from "../shared/dom.js";
import { follow } from "../shared/link.js";
import { capital } from "../shared/words.js";

const REQUEST_TIMEOUT_MS = 8000;
const DOUBLE_TAP_MS = 350;
const TOAST_MS = 5000;
const UNDOS = ["undo", "redo"];
const STALE = "The game had moved on, so nothing was done. Look again.";
const NO_ANSWER = "The deck did not answer. Check the log before trying again.";

export const DRAFT_PAGE = "/gm?draft";
/** Whether this page works on the draft of a scenario, and not on the game in play. */
export const preparing = new URLSearchParams(location.search).has("draft");
/** The draft has the same routes as the game, under /api/draft. */
const route = (path) => (preparing ? path.replace(/^\/api\/(draft\/)?/, "/api/draft/") : path);

/** `state` is the deck's newest message, which came at the time `arrived`. */
export const deck = { state: /** @type {ConsoleState} */ (null), arrived: 0 };
export const stamp = () => deck.state.gm?.stamp;

const flags = document.body.dataset;
const watchers = new Set();

/** Calls `watcher` after each message. Call the returned function to stop. */
export function watch(watcher) {
  watchers.add(watcher);
  return () => watchers.delete(watcher);
}

function arrive(/** @type {ConsoleState} */ state) {
  if (deck.state && state.gm?.stamp !== stamp() && !flags.blocked) blockTapsBriefly();
  Object.assign(deck, { state, arrived: performance.now() });
  for (const watcher of [...watchers]) watcher(state);
}

export const connect = (onLink) => follow(route("/api/events"), { onState: arrive, onLink });

async function catchUp() {
  const before = deck.state;
  const state = await ask("/api/state");
  if (state.ok !== false && deck.state === before) arrive(state);
  return state;
}

/** Sends a GET, or a POST if there is a body. Any failure comes back as `{ok: false, error}`. */
export async function ask(path, body) {
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), REQUEST_TIMEOUT_MS);
  const options = { signal: request.signal };
  if (body instanceof Blob) Object.assign(options, { method: "POST", body });
  else if (body) {
    const headers = { "content-type": "application/json" };
    Object.assign(options, { method: "POST", headers, body: JSON.stringify(body) });
  }
  try {
    return await (await fetch(route(path), options)).json();
  } catch {
    return { ok: false, error: NO_ANSWER, unanswered: true };
  } finally {
    clearTimeout(timer);
  }
}

/** Gives a version of `ask` that answers null if a later request has been made meanwhile. */
export function newestOnly() {
  let newest = 0;
  return async (path, body) => {
    const mine = ++newest;
    const answer = await ask(path, body);
    return mine === newest ? answer : null;
  };
}

/** Sends a change that applies only if the game's stamp is still `seen`. It retries once. */
export async function send(command, seen, path = "/api/command") {
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const post = () => ask(path, { ...command, id, stamp: seen });
  let reply = await post();
  if (reply.unanswered) reply = await post();
  if (!reply.stale) return reply;
  catchUp();
  return { ...reply, error: STALE };
}

let underWay = 0;
let unblockTimer;

/** No button takes a tap during `work` or just after, so a double tap is one tap. */
async function blockTapsDuring(work, to) {
  clearTimeout(unblockTimer);
  flags.blocked = to;
  underWay++;
  try {
    return await work();
  } finally {
    if (!--underWay) unblockTimer = setTimeout(() => delete flags.blocked, DOUBLE_TAP_MS);
  }
}

/** Ignores taps for a moment after the page changes, as they were aimed at what was there. */
export const blockTapsBriefly = () => blockTapsDuring(() => {}, "all");

/** Runs `work`, unless taps are blocked because this one came too soon after the last. */
export const unlessBlocked = (work) => (flags.blocked ? null : blockTapsDuring(work, "all"));

let toastTimer;

export function toast(words, kind = "warning") {
  clearTimeout(toastTimer);
  fill(byId("toast"), words && el(`p.${kind}`, capital(words)));
  if (words) toastTimer = setTimeout(() => toast(""), TOAST_MS);
}

/** Says why a command was refused, or what it did if the page does not show that already. */
export function report(reply, always = false) {
  if (!reply.ok) toast(reply.error);
  else toast(always || !(reply.waiting || latestIsInSight()) ? reply.events[0] : "", "info");
  return reply;
}

function latestIsInSight() {
  const { top, height } = byId("latest").getBoundingClientRect();
  return height > 0 && top > 0 && top < byId("action-bar").getBoundingClientRect().top;
}

export const act = (verb, args = {}, words = [], seen = stamp()) =>
  unlessBlocked(async () => report(await send({ verb, args, words }, seen), UNDOS.includes(verb)));

/** Gives a tap handler that sends a command. */
export function sending(verb, args, ...words) {
  return () => act(verb, args, words);
}

let lastFace = null;

/** Sends a face. Faces of like dice may be tapped at any speed, and are sent one at a time. */
export function tapFace(face) {
  const { blocked } = flags;
  if (blocked === "all") return;
  const before = blocked ? lastFace : deck.state;
  lastFace = blockTapsDuring(async () => {
    const seen = await before;
    if (!seen) return null;
    const reply = report(await send({ verb: "roll", words: [String(face)] }, seen.gm.stamp));
    const now = reply.ok ? await catchUp() : {};
    if (wantsAnother(seen.asking, now.asking)) return now;
    flags.blocked = "all";
    return null;
  }, "others");
}

function wantsAnother(/** @type {Question} */ before, /** @type {Question} */ now) {
  const [die, ...rest] = before.wanted;
  const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
  return now?.why === before.why && same(now.wanted, rest) && same(die, rest[0]);
}
