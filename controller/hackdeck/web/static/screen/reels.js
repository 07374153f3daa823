// An event as a run of moments. Each `yield` is a wait in seconds; a `linger` may be cut short.

import { SYMBOLS, symbol } from "../shared/symbols.js";
import { $, make, write } from "./dom.js";
import { plain, tell } from "./frame.js";
import { cards, leaveLying } from "./gauges.js";
import { play } from "./sound.js";
import { setOutcome, setStage } from "./stage.js";
import { kept, showDice } from "./tray.js";

const TUMBLE = 0.8; // close to the panel's, or the deck would give the roll away
const [STAND_OUT, BURN, CLOSE] = [0.45, 1.1, 0.35];
const LEAST_SHOWN = 0.4; // however fast lines come, nothing flashes three times in a second
const TONES = {
  success: "good",
  granted: "good",
  failure: "danger",
  "locked-out": "danger",
  alarm: "danger",
  "time-up": "danger",
  "last-die": "warning",
};

const wait = (seconds) => ({ seconds });
const linger = (seconds) => ({ seconds, optional: true });

/** Plays until the outcome is known to all. `gauges` are as last seen, and are kept up to date. */
export function* outcome(event, gauges) {
  if (event.countdown) yield* poolRoll(event, gauges);
  else if (event.why) yield* checkRoll(event);
  else tell(event.text);
  if (event.cue && !event.banner) play(event.cue);
}

/** Leaves time to read it, and then raises its banner. */
export function* aftermath(event) {
  if (event.why && !event.countdown) {
    yield wait(LEAST_SHOWN);
    yield linger(event.banner ? 0.7 : 1.6 + Math.min(2, event.text.length / 50));
  }
  if (event.banner) yield* banner(event);
}

function* thrown({ thrown, dice }) {
  if (!thrown || !dice.length) return;
  tell("");
  play("tumble");
  showDice(dice, "tumble", TUMBLE);
  yield wait(TUMBLE);
}

function* poolRoll(event, gauges) {
  const { dice, why, score } = event;
  const lost = dice.length - kept(dice).length;
  const isRolled = ({ kind, label, burns }) => kind === "dice" && (label === why || !burns);
  const rolled = gauges.findLast(isRolled) ?? {}; // a free pool by its name, or else the game's own
  const others = cards(gauges.filter((gauge) => gauge !== rolled));
  rolled.value = dice.length - lost;
  setStage({ scene: "pool-roll", label: why, dice, figure: [String(dice.length)], gauges: others });
  yield* thrown(event);
  showDice(dice, "landed");
  yield wait(STAND_OUT);
  leaveLying(kept(dice));
  tell(event.text);
  if (!lost) return yield linger(0.5);
  play("burn");
  showDice(dice, "burn", BURN);
  setOutcome([score], "danger");
  yield linger(BURN);
  showDice(dice, "close", CLOSE);
  setOutcome([score], "");
  yield linger(CLOSE);
}

function* checkRoll(event) {
  const { dice, why, score, cue, text } = event;
  const symbols = netSymbols(score);
  const bySymbols = symbols.length || dice.some(({ die }) => die.symbols.length);
  setStage({ scene: bySymbols ? "symbols" : "check", label: why, dice });
  yield* thrown(event);
  showDice(dice, "landed");
  const figure = symbols.length ? symbols : [score || "No symbols left"];
  setOutcome(figure, TONES[cue] ?? "");
  tell(text);
}

/** "2 success, 1 threat" as numbers with their symbols and names. */
function netSymbols(score) {
  const parts = score.split(", ").map((part) => part.split(" "));
  const net = ([many, name]) =>
    make("span", `net ${name}`, many, symbol(name), make("small", "", name));
  return parts.filter(([, name]) => name in SYMBOLS).map(net);
}

function* banner({ banner, cue, text }) {
  write($("banner-words"), banner);
  write($("banner-text"), plain(text));
  Object.assign($("banner").dataset, { tone: TONES[cue] ?? "danger", up: "" });
  play(cue || "alarm");
  yield wait(2 * LEAST_SHOWN);
  yield linger(1.5);
  delete $("banner").dataset.up;
  yield wait(LEAST_SHOWN);
}
