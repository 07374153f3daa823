// Revealed text holds the stage until it has been read, or until the next roll.

const standingTime = (texts) => 15 + texts.join("").length / 12;

let texts = [];
let revealedIn = null; // the number of the move
let readBy = null; // set once they have the stage to themselves

/** The texts of one move are shown together. */
export function addReveal(text, move) {
  const others = move === revealedIn ? texts : [];
  putRevealsAway();
  [texts, revealedIn] = [[...others, text], move];
}

export function keepReveals(kept) {
  texts = texts.filter((text) => kept.includes(text));
}

export const isRevealed = (text) => texts.includes(text);

/** The texts to show now. `onRead`, if given, is called when their time is up. */
export function showReveals(onRead) {
  if (texts.length && onRead)
    readBy ??= setTimeout(() => onRead(putRevealsAway()), standingTime(texts) * 1000);
  return texts;
}

export function putRevealsAway() {
  clearTimeout(readBy);
  [texts, readBy] = [[], null];
}
