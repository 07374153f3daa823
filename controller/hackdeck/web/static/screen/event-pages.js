// Gathers events that came faster than they can be played into pages of brief lines.

import { el } from "../shared/dom.js";
import { letters, line } from "./lines.js";

const ROWS = 18; // on a page, in two columns
const LETTERS_A_ROW = 40;

const width = (event) => letters([event]) + (event.banner?.length ?? 0);
const rows = (events) =>
  events.reduce((sum, event) => sum + Math.ceil(width(event) / LETTERS_A_ROW), 0);

export const pagesOf = (events) => Math.ceil(rows(events) / ROWS);

/** Events that read alike become the last of them, with the number of `times` that it happened. */
export function merged(events) {
  const byWords = new Map();
  for (const event of events) {
    const words = JSON.stringify([event.banner, event.brief ?? event.who]);
    const times = (byWords.get(words)?.times ?? 0) + (event.times ?? 1);
    byWords.delete(words);
    byWords.set(words, { ...event, times });
  }
  return [...byWords.values()];
}

/** Gives the first page's events and the rest, shared out so that the pages are equally full. */
export function nextPage(events) {
  const share = rows(events) / pagesOf(events);
  let many = 1;
  while (many < events.length && rows(events.slice(0, many)) < share) many += 1;
  return [events.slice(0, many), events.slice(many)];
}

export function gatheredLine(event) {
  const before = event.banner ? [el("b.tag", event.banner), " "] : [];
  const after = event.times > 1 ? [" ", el("b.times", `×${event.times}`)] : [];
  return line(event, { brief: true, before, after });
}
