// The dice pad. Its logic is the firmware's, which runs in the simulator.

import { send } from "./input.js";
import { byId, el } from "./shared/dom.js";

let plugged = false;

export function showPad(pad) {
  if (!byId("keys").children.length) byId("keys").append(...[...pad.layout.join("")].map(keyFor));
  plugged = pad.plugged;
  byId("keys").toggleAttribute("disabled", !plugged);
  byId("plug").textContent = plugged ? "Unplug" : "Plug in";
  byId("led").classList.toggle("on", pad.led);
  const state = !plugged ? "Unplugged" : pad.led ? "Waiting for a face or a code" : "No roll is waiting";
  const words = pad.digits ? `Typed ${pad.digits}` : state;
  if (byId("digits").textContent !== words) byId("digits").textContent = words;
}

function keyFor(key) {
  const onclick = () => send({ do: "pad-key", key });
  return el(/\d/.test(key) ? "button" : "button.other", { type: "button", onclick }, key);
}

byId("plug").onclick = () => send({ do: "plug", plugged: !plugged });

addEventListener("keydown", ({ key, target, repeat, altKey, ctrlKey, metaKey }) => {
  const typed = !(repeat || altKey || ctrlKey || metaKey) && target !== byId("line");
  if (plugged && typed && /^[\d*#]$/.test(key)) send({ do: "pad-key", key });
});
