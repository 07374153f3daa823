// Keeps revealed text on show until it has been read, or until the next roll.

const secondsShown = (texts) => 15 + texts.join("").length / 12;

let texts = [];
let revealedIn = null; // the number of the move
let readBy = null; // the timeout that starts once no event is in their way

/** The texts of one move are shown together. */
export function addReveal(text, move) {
  const others = move === revealedIn ? texts : [];
  clearReveals();
  [texts, revealedIn] = [[...others, text], move];
}

export function keepReveals(kept) {
  texts = texts.filter((text) => kept.includes(text));
}

export const isRevealed = (text) => texts.includes(text);

/** Gives the texts to show now. `onRead`, if given, is called when their time is up. */
export function showReveals(onRead) {
  if (texts.length && onRead)
    readBy ??= setTimeout(() => onRead(clearReveals()), secondsShown(texts) * 1000);
  return texts;
}

export function clearReveals() {
  clearTimeout(readBy);
  [texts, readBy] = [[], null];
}
