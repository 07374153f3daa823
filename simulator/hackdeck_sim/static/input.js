// Sends input to the board one request at a time, so that it arrives in sequence.

import { byId } from "./shared/dom.js";

let last = Promise.resolve();

export function send(input) {
  last = last.then(() => post(input)).catch(() => {}); // a lost link has a notice of its own
}

async function post(input) {
  const reply = await fetch("/input", { method: "POST", body: JSON.stringify(input) });
  showError(reply.ok ? "" : (await reply.json()).error);
}

export function showError(text) {
  byId("error").textContent = text;
}
