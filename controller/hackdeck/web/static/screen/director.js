// Decides what is on show. A new view is held back until its dice have landed, or it would tell.

import { setTimers } from "./clock.js";
import { $ } from "./dom.js";
import { drawFrame } from "./frame.js";
import { aftermath, outcome } from "./reels.js";
import { standing } from "./scenes.js";
import { play } from "./sound.js";
import { setStage } from "./stage.js";

const MOST_EVENTS = 6;
const readingTime = (texts) => 10 + texts.join("").length / 12;

let latest = null; // the newest view, and when it came
let heard = null; // the last beat's number
let next = null; // the events that wait their turn
let playing = false;
let holding = false;
let hurry = () => {};
let revealed = [];
let readBy = 0;

/** What happened while the link was down is old news, and the deck may have counted afresh. */
export function forget() {
  heard = null;
}

export function receive(view) {
  const fresh = view.beats.filter(({ number }) => heard !== null && number > heard);
  const events = fresh.flatMap((beat) => beat.events);
  heard = view.beats.at(-1)?.number ?? heard ?? 0;
  latest = { view, at: performance.now() };
  const shows = events.filter((event) => event.why || event.banner);
  noteRevealed(events, shows.length > 0);
  if (shows.length || events.some(({ cue }) => cue === "undo") || view.asking || view.on_break) {
    next = trimmed(shows);
    hurry();
  }
  if (!shows.length) play(events.findLast((event) => event.cue)?.cue);
  if (!playing) perform();
  else if (!holding && !next) publish();
}

/** Text stays until it has been read, or until the next roll once it has been on show. */
function noteRevealed(events, displaced) {
  if (displaced && document.body.dataset.scene === "reveal") revealed = [];
  const texts = events.map((event) => event.reveals).filter(Boolean);
  const unseen = document.body.dataset.scene === "reveal" && texts.length ? [] : revealed;
  revealed = [...unseen, ...texts].filter((text) => latest.view.revealed.includes(text));
  if (!texts.length) return;
  clearTimeout(readBy);
  readBy = setTimeout(putAway, readingTime(revealed) * 1000);
}

function putAway() {
  revealed = [];
  if (!playing) perform();
}

function trimmed(events) {
  if (events.length <= MOST_EVENTS) return events;
  return [...events.slice(0, 2), ...events.slice(2).filter(({ banner }) => banner)].slice(0, MOST_EVENTS);
}

function publish() {
  drawFrame(latest.view);
  setTimers(latest.view, latest.at);
}

async function perform() {
  playing = true;
  try {
    while (next) {
      const events = next;
      next = null;
      await playAll(events);
    }
  } finally {
    playing = holding = false;
    publish();
    setStage(standing(latest.view, revealed));
  }
}

async function playAll(events) {
  const lastRoll = events.findLastIndex((event) => event.why);
  const gauges = [...$("gauges").children];
  holding = true;
  for (const [index, event] of events.entries()) {
    await run(outcome(event, gauges));
    holding = index < lastRoll;
    if (!holding && !next) publish();
    await run(aftermath(event));
    if (next) return;
  }
}

async function run(reel) {
  for (const { seconds, optional } of reel) {
    if (optional && next) continue;
    await new Promise((resolve) => {
      setTimeout(resolve, seconds * 1000);
      if (optional) hurry = resolve;
    });
  }
}
