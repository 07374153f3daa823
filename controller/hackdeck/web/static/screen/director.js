// Decides what is on show. A new view is held back until its dice have landed, or it would tell.

import { setTimers } from "./clock.js";
import { drawFrame, lastEvent, tell } from "./frame.js";
import { gaugesOf } from "./gauges.js";
import { aftermath, outcome } from "./reels.js";
import { noteReveals } from "./reveals.js";
import { standing } from "./scenes.js";
import { play } from "./sound.js";
import { setStage } from "./stage.js";

const MOST_EVENTS = 6;

let latest = null; // the newest message: its view, and when it came
let published = null; // the one that the table may see
let next = null; // the one that waits its turn, with the events to play
let heard = null; // the last beat's number
let playing = false;
let holding = false;
let hurry = () => {};

/** What happened while the link was down is old news, and the deck may have counted afresh. */
export function forget() {
  heard = null;
}

export function receive(view) {
  const fresh = view.beats.filter(({ number }) => heard !== null && number > heard);
  const events = fresh.flatMap((beat) => beat.events);
  noteReveals(view, latest ? events : (view.beats.at(-1)?.events ?? []));
  heard = view.beats.at(-1)?.number ?? 0;
  latest = { view, at: performance.now() };
  const shows = events.filter((event) => event.why || event.banner);
  if (!shows.length) play(events.findLast((event) => event.cue)?.cue);
  if (shows.length || view.asking || view.on_break || events.some(({ cue }) => cue === "undo")) {
    next = { ...latest, events: trimmed(shows) };
    hurry();
  }
  if (playing && !holding && !next) publish(latest);
  perform();
}

function trimmed(events) {
  if (events.length <= MOST_EVENTS) return events;
  const banners = events.slice(2).filter(({ banner }) => banner);
  return [...events.slice(0, 2), ...banners].slice(0, MOST_EVENTS);
}

function publish(message) {
  published = message;
  drawFrame(message.view);
  setTimers(message.view, message.at);
}

async function perform() {
  if (playing) return;
  playing = true;
  try {
    while (next) await playNext();
  } finally {
    playing = false;
    publish(latest);
    tell(lastEvent(latest.view));
    setStage(standing(latest.view, perform));
  }
}

async function playNext() {
  const message = next;
  const lastRoll = message.events.findLastIndex((event) => event.why);
  const gauges = published ? gaugesOf(published.view) : [];
  [next, holding] = [null, true];
  for (const [index, event] of message.events.entries()) {
    await run(outcome(event, gauges));
    holding = index < lastRoll && !next;
    if (!holding) publish(next ? message : latest);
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
