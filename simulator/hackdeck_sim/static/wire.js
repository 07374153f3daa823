// Input goes to the board one request at a time, so that it keeps its order.

export const $ = (id) => document.getElementById(id);

let last = Promise.resolve();

export function send(input) {
  last = last.then(() => post(input)).catch(() => {}); // a lost link has a notice of its own
}

async function post(input) {
  const reply = await fetch("/input", { method: "POST", body: JSON.stringify(input) });
  showTrouble(reply.ok ? "" : (await reply.json()).error);
}

export function showTrouble(text) {
  $("trouble").textContent = text;
}
