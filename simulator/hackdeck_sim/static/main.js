import { workButtons } from "./buttons.js";
import { buzz, hush } from "./buzzer.js";
import { showGlass } from "./glass.js";
import { showPad } from "./pad.js";
import { follow } from "./shared/link.js";
import { $, send, showTrouble } from "./wire.js";

let readerPlugged = false;
let page = "";

follow("/events", {
  onState(look) {
    page = look.page;
    showGlass(look);
    showPad(look.pad);
    readerPlugged = look.reader;
    $("plug-reader").textContent = look.reader ? "Unplug the reader" : "Plug in a reader";
    buzz(look.tones);
    $("lamp").classList.toggle("on", look.lamp);
    $("lamp").ariaLabel = look.lamp ? "Lamp on" : "Lamp off";
  },
  onLink(up) {
    document.body.dataset.link = up ? "up" : "lost";
    showTrouble(
      up ? "" : "The simulator has stopped. Run hackdeck sim again, and this page comes back.",
    );
    if (!up) hush();
  },
});

workButtons((button, down) => send({ do: "button", page, button, down }));

$("plug-reader").onclick = () => send({ do: "plug-reader", plugged: !readerPlugged });

$("serial").addEventListener("submit", (event) => {
  event.preventDefault();
  send({ do: "serial", line: $("line").value });
  $("line").value = "";
});

// After a click, Enter and Space still belong to the deck rather than to what was clicked.
addEventListener("click", ({ detail }) => {
  if (detail && document.activeElement !== $("line")) document.activeElement.blur();
});
