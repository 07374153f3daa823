// Lists that are too slow to come with the state, and so are fetched after it.

import { newestOnly, stamp } from "./deck.js";

const RETRY_MS = 1000;

/** Gives a function that calls `show` with the answer for the newest state, once that has come.
 * The answer's `stamp` is that state's. */
export function fetched(path, show) {
  const askNewest = newestOnly();
  let asked;
  return async function refresh() {
    const seen = stamp();
    if (asked === seen) return;
    asked = seen;
    const answer = await askNewest(path);
    if (answer?.ok === false) asked = null;
    else if (answer && seen === stamp()) show({ ...answer, stamp: seen });
    // A phone that sleeps loses the request, and may wake to a state that has not changed.
    if (answer?.unanswered) setTimeout(refresh, RETRY_MS);
  };
}
