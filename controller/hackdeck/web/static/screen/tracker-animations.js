// The animation of each kind of tracker. Each `yield` is a wait, as in animations.js.

import { el } from "../shared/dom.js";
import { setCaption, setContent, setOutcome } from "./content.js";
import { showEvent } from "./footer.js";
import { cards, figureOf, gaugeTone } from "./gauges.js";
import { captionOf, changeItem, itemOf } from "./items.js";
import { isRoll } from "./lines.js";
import { clockPicture } from "./pictures/clock.js";
import { dicePicture, dieOf, kept } from "./pictures/dice.js";
import { lockPicture } from "./pictures/lock.js";
import { DROP_LANDS, tensionPicture } from "./pictures/tension.js";
import { usagePicture } from "./pictures/usage.js";
import { play } from "./sound.js";
import { showDice, showPicture } from "./tray.js";
import { LEAST_SHOWN, TUMBLE, wait, watch } from "./waits.js";

const [STAND_OUT, BURN, CLOSE] = [0.45, 1.1, 0.35];
const [FILL, GROW, DROP, TREMBLE, EMPTY, SHAKE, OPEN] = [0.9, 0.6, 0.7, 0.9, 0.6, 0.7, 1];
const LOOK = 1.2; // the seconds for which a die's face stays before the picture rests

/** Gives the animation of an event that changes a tracker or a game's pool, if it is one. */
export function trackerAnimation(/** @type {GameEvent} */ event) {
  const kinds = { dice: poolRoll, clock: clockFill, usage: usageRoll, code: codeTry };
  if (event.after?.kind === "tension") return isRoll(event) ? tensionRoll : tensionDrop;
  if (event.after) return kinds[event.after.kind];
  if (event.countdown || event.called_dice?.length) return poolRoll;
  return itemOf(event)?.verb === "code" ? codeTry : null;
}

/** Shows any dice that the deck threw, as the picture that `tumbling` gives. */
export function* thrown(/** @type {GameEvent} */ event, isOvertaken, tumbling = null) {
  if (!event.thrown || !event.dice.length || isOvertaken()) return;
  play("tumble");
  showPicture(tumbling?.() ?? dicePicture(event.dice, "tumble"), TUMBLE);
  yield wait(TUMBLE);
}

/** Puts a tracker in the content area as it was, beside the game's `others` gauges. */
function begin(event, others, picture, figure) {
  const item = itemOf(event);
  const label = item?.gauge.label ?? event.after?.label ?? event.who;
  const parts = { picture, figure, gauges: cards(others), caption: item ? captionOf(item) : "" };
  setContent({ layout: "tracker", label, item: item ? label : "", ...parts });
}

/** Gives an event's gauge, still in the danger that the table last saw. */
const seen = (event, gauge) => ({ ...gauge, danger: Boolean(itemOf(event)?.gauge.danger) });

function tell(/** @type {GameEvent} */ event) {
  showEvent(event);
  if (event.after) changeItem(event.after);
  if (itemOf(event)) setCaption(captionOf(itemOf(event)));
}

function sound(/** @type {GameEvent} */ { cue, banner }) {
  if (!banner) play(cue);
}

/** Gives all of a pool's dice. A called result has no faces, and some dice may not be rolled. */
function poolDice(/** @type {GameEvent} */ { dice, called_dice, before, after }) {
  const rolled = dice.length ? dice : called_dice;
  if (!before) return rolled;
  const die = dieOf(before.sides);
  const unrolled = (i) =>
    rolled.length ? { die, spare: true } : { die, fate: i < after.value ? "kept" : "lost" };
  return Array.from({ length: before.value }, (_, i) => rolled[i] ?? unrolled(i));
}

function* poolRoll(/** @type {GameEvent} */ event, gauges, isOvertaken) {
  const [dice, { score }] = [poolDice(event), event];
  const pools = event.after ? [] : gauges.filter(({ kind }) => kind === "dice");
  const rolled = pools.pop() ?? {}; // the game's own pool
  rolled.value = kept(dice).length;
  const others = gauges.filter((gauge) => gauge !== rolled);
  begin(event, others, dicePicture(dice), [String(dice.length)]);
  yield* thrown(event, isOvertaken, () => dicePicture(dice, "tumble"));
  showDice(dice, "landed");
  yield wait(STAND_OUT);
  tell(event);
  if (rolled.value === dice.length || isOvertaken()) {
    setOutcome([score], "");
    yield wait(0.5, isOvertaken);
  } else {
    play("burn");
    showDice(dice, "burn", BURN);
    setOutcome([score], "danger");
    yield* watch(BURN, isOvertaken);
    showDice(dice, "close", CLOSE);
    setOutcome([score], "");
    yield wait(CLOSE, isOvertaken);
  }
  sound(event);
}

function* clockFill(/** @type {GameEvent} */ event, gauges, isOvertaken) {
  const [before, after] = [event.before, event.after].map((gauge) => seen(event, gauge));
  begin(event, gauges, clockPicture(before), figureOf(before));
  if (event.dice.length && !isOvertaken()) {
    yield* thrown(event, isOvertaken);
    showDice(event.dice, "landed");
    yield* watch(0.7, isOvertaken);
  }
  showPicture(clockPicture(after, before.value), FILL);
  setOutcome(figureOf(after), after.value >= after.limit ? "danger" : gaugeTone(after));
  tell(event);
  play(event.banner ? "fill" : event.cue);
  yield* watch(FILL, isOvertaken);
}

function* usageRoll(/** @type {GameEvent} */ event, gauges, isOvertaken) {
  const [before, after] = [event.before, event.after].map((gauge) => seen(event, gauge));
  const [face, stepsDown] = [Number(event.score), after.value < before.value];
  begin(event, gauges, usagePicture(before), figureOf(before));
  yield* thrown(event, isOvertaken, () => usagePicture(before, "tumble", face));
  showPicture(usagePicture(before, "landed", face, stepsDown ? "marked" : ""));
  if (!stepsDown) {
    tell(event);
    play("steady");
    return yield* watch(LOOK, isOvertaken);
  }
  yield wait(STAND_OUT);
  tell(event);
  if (!isOvertaken()) {
    play("burn");
    showPicture(usagePicture(before, "burn", face, "lost"), BURN);
    yield* watch(BURN, isOvertaken);
  }
  showPicture(usagePicture(after, "grow"), GROW);
  setOutcome(figureOf(after), after.value ? "warning" : "danger");
  sound(event);
  yield* watch(GROW, isOvertaken);
}

function* tensionDrop(/** @type {GameEvent} */ event, gauges, isOvertaken) {
  const after = seen(event, event.after);
  const picture = tensionPicture(after, "drop");
  begin(event, gauges, picture, figureOf(event.before));
  showPicture(picture, DROP);
  yield wait(DROP * DROP_LANDS);
  setOutcome(figureOf(after), "");
  tell(event);
  sound(event);
  yield wait(LEAST_SHOWN - DROP * DROP_LANDS);
  yield wait(DROP - LEAST_SHOWN, isOvertaken);
}

/** Gives a tension roll's dice. If it was called, only the ones have faces. */
function tensionDice(/** @type {GameEvent} */ { dice, before, score }) {
  const faceOf = (i) => dice[i]?.face ?? Number(i < Number(score));
  const shown = (face) => ({ die: dieOf(6), face, fate: face === 1 ? "marked" : "" });
  return Array.from({ length: Math.max(1, before.value) }, (_, i) => shown(faceOf(i)));
}

function* tensionRoll(/** @type {GameEvent} */ event, gauges, isOvertaken) {
  const [{ before, after }, dice, ones] = [event, tensionDice(event), Number(event.score)];
  begin(event, gauges, tensionPicture(before), figureOf(before));
  yield* thrown(event, isOvertaken, () => tensionPicture(before, "tumble", dice));
  showPicture(tensionPicture(before, "landed", dice), TREMBLE);
  const figure = ones ? [String(ones), el("small", ones > 1 ? " ones" : " one")] : ["Quiet"];
  setOutcome(figure, ones ? "danger" : "good");
  tell(event);
  play(ones ? "rattle" : "steady");
  yield* watch(LOOK, isOvertaken);
  if (event.banner || after.value === before.value || isOvertaken()) return;
  showPicture(tensionPicture(after, "empty", dice), EMPTY);
  yield wait(EMPTY, isOvertaken);
}

function* codeTry(/** @type {GameEvent} */ event, gauges, isOvertaken) {
  const isRight = event.cue === "granted";
  const after = event.after ?? { ...itemOf(event).gauge, text: isRight ? "OPEN" : "?" };
  const picture = lockPicture(after, isRight ? "open" : "shake");
  const seconds = isRight ? OPEN : SHAKE;
  begin(event, gauges, picture, []);
  showPicture(picture, seconds);
  setOutcome(figureOf(after), isRight ? "good" : "danger");
  tell(event);
  play(isRight ? "unlock" : "rattle");
  sound(event);
  yield* watch(seconds + 0.3, isOvertaken);
}
