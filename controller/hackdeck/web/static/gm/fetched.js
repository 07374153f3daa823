// Lists that are too slow to come with the state, and so are fetched after it.

import { newestOnly, stamp } from "./deck.js";

/** Gives a function that calls `show` with the answer for the newest state, once that has come.
 * The answer's `stamp` is that state's. */
export function fetched(path, show) {
  const askNewest = newestOnly();
  let asked;
  return async () => {
    const seen = stamp();
    if (asked === seen) return;
    asked = seen;
    const answer = await askNewest(path);
    if (answer?.ok === false) asked = null;
    else if (answer && seen === stamp()) show({ ...answer, stamp: seen });
  };
}
