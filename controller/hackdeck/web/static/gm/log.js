// The Log tab, newest first. Older steps are fetched a page at a time.

import { ask, newestOnly, toast } from "./deck.js";
import { button, byId, el, fill, secretTag } from "./dom.js";

const askNewest = newestOnly();
const steps = el("div");
const download = (label, query) => el("a.line", { href: `/api/gm/log.md${query}` }, label);
let shown;

byId("log").append(
  el(".tiles", download("Download all", ""), download("Without secrets", "?players")),
  steps,
);

export function logLine({ text, secret, told }) {
  if (!secret) return el("li", text);
  return el("li.secret", text, secretTag(), told && el("small", `Players saw: ${told}`));
}

export async function drawLog({ gm }) {
  if (shown === gm.stamp) return;
  const page = await askNewest("/api/gm/log");
  if (!page) return;
  if (page.ok === false) return toast(page.error);
  shown = gm.stamp;
  fill(steps, written(page, null));
}

function written({ steps: all, older }, round) {
  const nodes = all
    .filter((lines) => lines.length)
    .map((lines) => [
      lines[0].round !== round && el("h3", `Round ${(round = lines[0].round)}`),
      el("ul.log", lines.map(logLine)),
    ]);
  return [nodes, older && earlier(older, round)];
}

function earlier(before, round) {
  const place = el("div", el(".list", button("Earlier", fetchPage, "line.add")));
  async function fetchPage() {
    const page = await ask(`/api/gm/log?before=${before}`);
    if (page.ok === false) toast(page.error);
    else fill(place, written(page, round));
  }
  return place;
}
