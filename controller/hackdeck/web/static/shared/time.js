// Counts timers down between messages, and writes them as the deck does.

import { count } from "./words.js";

const MOST_ROUNDS = 19; // as on the panel
const MINUTE = 60;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

const two = (number) => String(number).padStart(2, "0");

export const whole = (seconds) => Math.max(0, Math.ceil(seconds - 1e-6));

export const isRunning = (/** @type {Timer} */ timer) => timer.live && !timer.paused;

/** Gives the seconds left on a timer whose message came at `arrived`, by `performance.now()`. */
export function leftNow(/** @type {Timer} */ timer, arrived, now = performance.now()) {
  const passed = isRunning(timer) ? Math.max(0, now - arrived) / 1000 : 0;
  return Math.max(0, timer.left - passed);
}

/** Writes seconds as `4:05`, `1:04:05` or `2d 3h`. */
export function digits(/** @type {number} */ left) {
  const seconds = whole(left);
  const part = (unit, within = Infinity) => Math.floor((seconds % within) / unit);
  if (seconds >= 2 * DAY) return `${part(DAY)}d ${part(HOUR, DAY)}h`;
  if (seconds >= HOUR) return `${part(HOUR)}:${two(part(MINUTE, HOUR))}:${two(seconds % MINUTE)}`;
  return `${part(MINUTE)}:${two(seconds % MINUTE)}`;
}

/** Writes a short game timer as `4 rounds`, and any other as `digits` does. */
export function reading(/** @type {Timer} */ timer, left = timer.left) {
  const round = timer.round_seconds;
  if (timer.live || whole(left) === 0 || whole(left) > MOST_ROUNDS * round) return digits(left);
  return count(whole(left / round), "round");
}
