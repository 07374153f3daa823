// Synthesises the sound cues. A browser keeps them silent until the first click or key.

import { byId } from "../shared/dom.js";

const audio = new AudioContext();
const speaker = audio.createDynamicsCompressor();
speaker.connect(audio.destination);
const whiteNoise = audio.createBuffer(1, audio.sampleRate * 2, audio.sampleRate);
whiteNoise.getChannelData(0).forEach((_, i, samples) => (samples[i] = Math.random() * 2 - 1));
let muted = false;

/** Sounds `source`, through `shaped`, gliding `pitch` from one frequency to another. */
function voice(source, shaped, pitch, { at, seconds, from, to = from, level }) {
  const [start, volume] = [audio.currentTime + at, audio.createGain()];
  pitch.setValueAtTime(from, start);
  pitch.exponentialRampToValueAtTime(to, start + seconds);
  volume.gain.setValueAtTime(0, start);
  volume.gain.linearRampToValueAtTime(level, start + 0.008);
  volume.gain.exponentialRampToValueAtTime(level / 3, start + seconds * 0.7);
  volume.gain.linearRampToValueAtTime(0, start + seconds);
  shaped.connect(volume).connect(speaker);
  source.start(start);
  source.stop(start + seconds);
}

function tone(type, at, seconds, from, to = from, level = 0.2) {
  const source = new OscillatorNode(audio, { type });
  voice(source, source, source.frequency, { at, seconds, from, to, level });
}

function noise(at, seconds, from, to = from, level = 0.7) {
  const source = new AudioBufferSourceNode(audio, { buffer: whiteNoise });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", Q: 2 });
  voice(source, source.connect(filter), filter.frequency, { at, seconds, from, to, level });
}

const thud = (at, seconds = 0.3) => tone("sine", at, seconds, 130, 40, 0.8);
const tune = (type, gap, ring, notes) =>
  notes.forEach((hertz, i) => tone(type, i * gap, ring, hertz));

const CUES = {
  tumble: () =>
    [0, 0.07, 0.15, 0.22, 0.33, 0.41, 0.52, 0.6, 0.7].forEach((at) =>
      noise(at, 0.04, 1200 + Math.random() * 1800),
    ),
  burn: () => [noise(0, 1, 3200, 250, 0.5), thud(0)],
  tick: () => [tone("square", 0, 0.06, 1568, 1568, 0.1), thud(0, 0.2)],
  success: () => tune("triangle", 0.08, 0.35, [523, 659, 784]),
  failure: () => tune("sawtooth", 0.14, 0.25, [311, 262, 185]),
  undo: () => tune("triangle", 0.06, 0.12, [784, 659, 523]),
  granted: () => [tune("triangle", 0.09, 1.2, [392, 523, 659, 784, 1047]), thud(0)],
  "locked-out": () => [
    tune("sawtooth", 0.26, 0.3, [196, 185, 175]),
    tone("sawtooth", 0.78, 1.2, 131, 62),
    thud(0.78, 1),
  ],
  "last-die": () => [0, 0.2, 0.85, 1.05].forEach((at) => thud(at)),
  alarm: () => [0, 0.55, 1.1].forEach((at) => tone("sawtooth", at, 0.5, 440, 880)),
  "time-up": () => [
    tune("square", 0.2, 0.14, [1047, 1047, 1047, 1047]),
    tone("sawtooth", 0.8, 1.3, 262, 131),
    thud(0.8, 1),
  ],
  fill: () => [tone("triangle", 0, 0.45, 262, 523), noise(0.47, 0.05, 2600), thud(0.47, 0.2)],
  "step-down": () => [tune("triangle", 0.13, 0.3, [440, 330]), thud(0.13, 0.25)],
  "add-die": () => [thud(0, 0.15), [0, 0.26, 0.42].map((at, i) => noise(at, 0.04, 1500 + 500 * i))],
  steady: () => tune("sine", 0.1, 0.3, [392, 523]),
  rattle: () => [0, 0.09, 0.19, 0.3, 0.42].forEach((at) => noise(at, 0.06, 700, 400)),
  unlock: () => [noise(0, 0.12, 900, 2400), noise(0.2, 0.05, 3400), thud(0.2, 0.2)],
  unveil: () => [noise(0, 0.5, 400, 4000, 0.25), tune("sine", 0.11, 0.7, [587, 880, 1175])],
  won: () => [
    tune("triangle", 0.13, 0.4, [392, 523, 659, 784, 659, 784]),
    [262, 523, 659, 784, 1047].map((hertz) => tone("triangle", 0.8, 2.4, hertz, hertz, 0.14)),
    noise(0.8, 1.6, 5000, 9000, 0.15),
    thud(0.8, 0.6),
  ],
  lost: () => [
    noise(0, 0.7, 5000, 600),
    thud(0, 0.6),
    tune("sawtooth", 0.4, 0.5, [233, 220, 208]),
    [98, 104, 147].map((hertz) => tone("sawtooth", 1.2, 2.2, hertz, hertz / 2, 0.14)),
    thud(1.2, 1.6),
  ],
  "hand-over": () => tune("sine", 0.12, 0.45, [392, 587, 784]),
  "take-back": () => tune("sine", 0.12, 0.45, [784, 587, 392]),
};

export const isOn = () => audio.state === "running" && !muted;

export function play(cue) {
  if (isOn()) CUES[cue]?.();
}

function label() {
  byId("sound").textContent = isOn() ? "Sound on" : muted ? "Sound off" : "Click for sound";
  byId("sound").setAttribute("aria-pressed", String(isOn()));
}

function gesture(toggles) {
  if (audio.state !== "running") audio.resume();
  else if (toggles) muted = !muted;
  label();
}

addEventListener("click", ({ target }) => gesture(target === byId("sound")));
addEventListener("keydown", ({ key }) => gesture(key.toLowerCase() === "m"));
audio.onstatechange = label;
label();
