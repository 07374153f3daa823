// The Log tab, newest first. Older steps are fetched a page at a time.

import { byId, el, fill } from "../shared/dom.js";
import { ask, newestOnly, toast } from "./deck.js";
import { button, secretTag } from "./widgets.js";

const askNewest = newestOnly();
const steps = el("div");
const download = (label, query) => el("a.item", { href: `/api/gm/log.md${query}` }, label);
let shown;

const downloads = [download("Download all", ""), download("Without secrets", "?players")];
byId("log").append(el(".tiles", downloads), steps);

export function logEntry(/** @type {LogEntry} */ { text, secret, told }) {
  if (!secret) return el("li", text);
  return el("li.secret", text, secretTag(), told && el("small", `Players saw: ${told}`));
}

export async function drawLog(/** @type {ConsoleState} */ { gm }) {
  if (shown === gm.stamp) return;
  const page = await askNewest("/api/gm/log");
  if (!page) return;
  if (page.ok === false) return toast(page.error);
  shown = gm.stamp;
  fill(steps, logPage(page, null));
}

function logPage({ steps: all, older }, round) {
  const nodes = all
    .filter((entries) => entries.length)
    .map((entries) => [
      entries[0].round !== round && el("h3", `Round ${(round = entries[0].round)}`),
      el("ul.log", entries.map(logEntry)),
    ]);
  return [nodes, older && earlier(older, round)];
}

function earlier(before, round) {
  const place = el("div", el(".list", button("Earlier", fetchPage, "item.add")));
  async function fetchPage() {
    const page = await ask(`/api/gm/log?before=${before}`);
    if (page.ok === false) toast(page.error);
    else fill(place, logPage(page, round));
  }
  return place;
}
