// Timers as the deck writes them.

const MOST_ROUNDS = 19; // as on the panel
const MINUTE = 60;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

const two = (number) => String(number).padStart(2, "0");

export const whole = (seconds) => Math.max(0, Math.ceil(seconds - 1e-6));

export const isRunning = (timer) => timer.live && !timer.paused;

/** Seconds left on a timer whose message came at `arrived`. Times are `performance.now()`'s. */
export function leftNow(timer, arrived, now = performance.now()) {
  const passed = isRunning(timer) ? Math.max(0, now - arrived) / 1000 : 0;
  return Math.max(0, timer.left - passed);
}

/** `4:05`, `1:04:05` or `2d 3h`. */
export function digits(left) {
  const seconds = whole(left);
  const part = (unit, within = Infinity) => Math.floor((seconds % within) / unit);
  if (seconds >= 2 * DAY) return `${part(DAY)}d ${part(HOUR, DAY)}h`;
  if (seconds >= HOUR) return `${part(HOUR)}:${two(part(MINUTE, HOUR))}:${two(seconds % MINUTE)}`;
  return `${part(MINUTE)}:${two(seconds % MINUTE)}`;
}

/** As `digits`, but `4 rounds` for a short game timer. */
export function reading(timer, left = timer.left) {
  const round = timer.round_seconds;
  if (timer.live || whole(left) === 0 || whole(left) > MOST_ROUNDS * round) return digits(left);
  const rounds = whole(left / round);
  return `${rounds} round${rounds === 1 ? "" : "s"}`;
}
