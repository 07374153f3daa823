// Scenario files: listing, looking inside, playing, uploading and downloading.

import { el } from "../shared/dom.js";
import { capital } from "../shared/words.js";
import { ask, deck, send, unlessBlocked } from "./deck.js";
import { closeDialog, errorLines, noticeBox, openDialog, showError } from "./dialog.js";
import { button } from "./widgets.js";

const at = (path, query) => `/api/gm/${path}?${new URLSearchParams(query)}`;

export async function openScenarios() {
  const { scenarios, error } = await ask("/api/gm/scenarios");
  if (!scenarios) return showError("Scenarios", error);
  const row = ({ key, title, game, file, own }) => {
    const about = [game || "Has errors", own && file].filter(Boolean).join(" · ");
    return button(el("span", title, el("small", about)), () => openScenario(key), "item");
  };
  const picker = el("input", { type: "file", hidden: true });
  picker.onchange = () => picker.files[0] && upload(picker.files[0]);
  openDialog({
    title: "Scenarios",
    body: [el(".list", scenarios.map(row)), picker],
    buttons: button("Upload a file", () => picker.click(), "grow"),
  });
}

async function openScenario(key, kept = false) {
  const { contents, error } = await ask(at("scenario", { key }));
  const [title, ...lines] = contents ?? ["This file cannot be played"];
  const notice = noticeBox();
  async function play() {
    const reply = await send({ key }, deck.state.gm.stamp, "/api/gm/play");
    if (reply.ok) closeDialog();
    else notice.say(reply.error);
  }
  openDialog({
    title,
    body: [
      kept && el("p.who", `Checked, and kept as ${key.replace("own/", "")}.`),
      contents ? el("ul.log", lines.map(item)) : errorLines(error),
      contents && el("p.note", "The game in progress stays under Saved games."),
    ],
    notice: notice.node,
    buttons: [
      el("a", { href: at("scenario.toml", { key }) }, "Download"),
      contents && button("Play", () => unlessBlocked(play), "main"),
    ],
  });
}

function item(line) {
  const [what, ...values] = line.split(": ");
  return el("li", capital(what), el("small", values.join(": ")));
}

async function upload(file, taken = "") {
  const reply = await ask(at("scenarios", { name: file.name, taken }), file);
  if (reply.ok) return openScenario(reply.key, true);
  if (!reply.taken) return showError(`${file.name} was not kept`, reply.error);
  openDialog({
    title: "That name is taken",
    body: errorLines(reply.error),
    buttons: [
      button("Replace it", () => upload(file, "replace")),
      button("Keep both", () => upload(file, "both"), "main"),
    ],
  });
}
