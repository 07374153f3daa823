// The buzzer: a square wave that follows the pin, a little late so that its rhythm is kept.

import { byId } from "./shared/dom.js";

const [LAG, MOST_LAG, LOUDNESS] = [0.04, 0.25, 0.05];
const MUTED = "muted";
const sound = /** @type {HTMLInputElement} */ (byId("sound"));

let audio, wave, gate;
let offset = -Infinity; // from the board's clock to the speaker's

function start() {
  audio = new AudioContext();
  wave = new OscillatorNode(audio, { type: "square" });
  gate = new GainNode(audio, { gain: 0 });
  wave.connect(gate).connect(audio.destination);
  wave.start();
}

export const isHeard = () => audio?.state === "running" && sound.checked;

export function buzz(tones) {
  if (!isHeard()) return;
  for (const [when, hertz] of tones) {
    const ahead = when + offset - audio.currentTime;
    if (ahead < 0 || ahead > MOST_LAG) offset = audio.currentTime + LAG - when;
    gate.gain.cancelScheduledValues(when + offset);
    if (hertz) wave.frequency.setValueAtTime(hertz, when + offset);
    gate.gain.setValueAtTime(hertz ? LOUDNESS : 0, when + offset);
  }
}

export function silence() {
  gate?.gain.cancelScheduledValues(0).setValueAtTime(0, 0);
}

// A browser allows sound only after a click or a key, or when a finger is lifted.
for (const gesture of ["pointerdown", "pointerup", "keydown"])
  addEventListener(gesture, () => (audio ? audio.resume() : start()));

sound.onchange = () => {
  silence();
  localStorage.setItem(MUTED, String(!sound.checked));
};
try {
  sound.checked = localStorage.getItem(MUTED) !== "true";
} catch {
  // A browser that blocks storage starts with the sound on.
}
