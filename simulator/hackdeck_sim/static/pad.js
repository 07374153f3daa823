// The dice pad. Its logic is the firmware's, which runs in the simulator.

import { $, send } from "./wire.js";

let plugged = false;

export function showPad(pad) {
  if (!$("keys").children.length) $("keys").append(...[...pad.layout.join("")].map(keyFor));
  plugged = pad.plugged;
  $("keys").disabled = !plugged;
  $("plug").textContent = plugged ? "Unplug" : "Plug in";
  $("led").classList.toggle("on", pad.led);
  const state = !plugged ? "Unplugged" : pad.led ? "Waiting for a face" : "No roll is waiting";
  const words = pad.digits ? `Typed ${pad.digits}` : state;
  if ($("digits").textContent !== words) $("digits").textContent = words;
}

function keyFor(key) {
  const button = document.createElement("button");
  button.onclick = () => send({ do: "pad-key", key });
  return Object.assign(button, {
    type: "button",
    textContent: key,
    className: /\d/.test(key) ? "" : "other",
  });
}

$("plug").onclick = () => send({ do: "plug", plugged: !plugged });

addEventListener("keydown", ({ key, target, repeat, altKey, ctrlKey, metaKey }) => {
  const typed = !(repeat || altKey || ctrlKey || metaKey) && target !== $("line");
  if (plugged && typed && /^[\d*#]$/.test(key)) send({ do: "pad-key", key });
});
