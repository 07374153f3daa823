// The simulator's page: shows the board's outputs, and sends it what the user does.

import { dropFocus, watchButtons } from "./buttons.js";
import { buzz, isHeard, silence } from "./buzzer.js";
import { send, showError } from "./input.js";
import { showPad } from "./pad.js";
import { showPanel } from "./panel.js";
import { showPixels } from "./pixels.js";
import { byId } from "./shared/dom.js";
import { follow } from "./shared/link.js";

const STOPPED = "The simulator has stopped. Run hackdeck sim again, and this page comes back.";
const lineBox = /** @type {HTMLInputElement} */ (byId("line"));
let readerPlugged = false;
let page = "";

follow("/events", {
  onState(state) {
    page = state.page;
    showPanel(state);
    showPad(state.pad);
    showPixels(state.dice);
    readerPlugged = state.reader;
    byId("plug-reader").textContent = state.reader ? "Unplug the reader" : "Plug in a reader";
    buzz(state.tones);
    byId("lamp").classList.toggle("on", state.lamp);
    byId("lamp").setAttribute("aria-label", state.lamp ? "Lamp on" : "Lamp off");
  },
  onLink(up) {
    document.body.dataset.link = up ? "up" : "lost";
    showError(up ? "" : STOPPED);
    if (!up) silence();
  },
  onSleep: silence,
  isHeard,
});

const deck = byId("deck");
const setUnit = () => deck.style.setProperty("--unit", `${deck.clientWidth / 100}px`);
new ResizeObserver(setUnit).observe(deck);

watchButtons((button, down) => send({ do: "button", page, button, down }));

byId("plug-reader").onclick = () => send({ do: "plug", device: "reader", plugged: !readerPlugged });

byId("serial").addEventListener("submit", (event) => {
  event.preventDefault();
  if (lineBox.value) send({ do: "serial", line: lineBox.value });
  lineBox.value = "";
  dropFocus();
});
lineBox.onkeydown = ({ key }) => void (key === "Escape" && dropFocus());

// After a click, Enter and Space still belong to the deck rather than to what was clicked.
addEventListener("click", ({ detail }) => {
  if (detail && document.activeElement !== lineBox) dropFocus();
});
