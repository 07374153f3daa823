// Revealed text holds the stage until it has been read, or until a roll once it has been seen.

const readingTime = (texts) => 15 + texts.join("").length / 12;

let texts = [];
let readBy = null; // set once they are on show

export function noteReveals(view, events) {
  const fresh = events.map((event) => event.reveals).filter(Boolean);
  if (readBy && (fresh.length || events.some((event) => event.why))) putAway();
  texts = [...texts, ...fresh].filter((text) => view.revealed.includes(text));
  if (!texts.length) putAway();
}

/** The texts to show now. `onRead` is called when their time is up. */
export function showReveals(onRead) {
  if (texts.length) readBy ??= setTimeout(() => onRead(putAway()), readingTime(texts) * 1000);
  return texts;
}

function putAway() {
  clearTimeout(readBy);
  [texts, readBy] = [[], null];
}
