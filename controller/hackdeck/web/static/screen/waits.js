// The waits that animations share.

export const TUMBLE = 0.8; // close to the panel's, or the deck would give the roll away
export const LEAST_SHOWN = 0.4; // however fast lines come, nothing flashes three times in a second

/** Gives a wait that lasts `seconds`, or until a message makes `unless` true. */
export const wait = (seconds, unless = () => false) => ({ seconds, unless });

/** Waits for something that has begun to move. A newer move ends that, but never at once. */
export function* watch(seconds, isOvertaken) {
  yield wait(LEAST_SHOWN);
  yield wait(seconds - LEAST_SHOWN, isOvertaken);
}
