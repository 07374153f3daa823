// Scenario files: listing, looking inside, playing, changing, renaming, deleting and uploading.

import { el, fill } from "../shared/dom.js";
import { capital } from "../shared/words.js";
import { ask, DRAFT_PAGE, preparing, send, stamp, unlessBlocked } from "./deck.js";
import { closeDialog, errorLines, leaveFor, noticeBox, openDialog, showError } from "./dialog.js";
import { button, filePicker, textBox } from "./widgets.js";

const WARNING = "warning: ";
const [ONE_SCENARIO, TAKEN] = ["One scenario", "That name is taken"];
export const SAVE_AS = "Save as scenario";
const at = (path, query) => `/api/gm/${path}?${new URLSearchParams(query)}`;

export async function openScenarios() {
  const { scenarios, error } = await ask("/api/gm/scenarios");
  const replaces = [ONE_SCENARIO]; // which has just been renamed or deleted
  if (!scenarios) return showError("Scenarios", error, { replaces });
  const row = ({ key, title, game, file, own }) => {
    const about = [game || "Has errors", own && file].filter(Boolean).join(" · ");
    return button(el("span", title, el("small", about)), () => openScenario(key), "item");
  };
  const list = el(".list", scenarios.map(row));
  async function listAgain() {
    const now = await ask("/api/gm/scenarios");
    if (now.scenarios) fill(list, now.scenarios.map(row));
  }
  const picker = filePicker(upload);
  openDialog({
    title: "Scenarios",
    body: [list, picker],
    replaces,
    onReturn: listAgain,
    buttons: button("Upload a file", () => picker.click(), "grow"),
  });
}

export async function openScenario(key, kept = false) {
  const { contents, title, error } = await ask(at("scenario", { key }));
  const [heading, ...lines] = contents ?? ["This file cannot be played"];
  const [notice, file] = [noticeBox(), key.replace("own/", "")];
  const load = (path, seen, then) => () =>
    unlessBlocked(async () => {
      const reply = await send({ key }, seen, path);
      if (reply.ok) then();
      else notice.say(reply.error);
    });
  const play = () => load("/api/gm/play", stamp(), closeDialog)();
  const change = load("/api/draft/gm/play", null, () => leaveFor(DRAFT_PAGE));
  const stays = preparing
    ? "The present draft stays under Earlier drafts."
    : "The game in progress stays under Saved games.";
  openDialog({
    title: heading,
    key: ONE_SCENARIO,
    replaces: [TAKEN, SAVE_AS],
    body: [
      kept && el("p.who", `Checked, and kept as ${file}.`),
      contents ? storyOf(lines) : errorLines(error),
      contents && el("p.note", stays),
    ],
    notice: el(
      ".fields",
      notice.node,
      el(
        ".row.small",
        contents && !preparing && button("Change", change),
        key.startsWith("own/") && [
          button("Rename", () => rename(key, title ?? "")),
          button("Delete", () => confirmDelete(key, file)),
        ],
      ),
    ),
    buttons: [
      el("a", { href: at("scenario.toml", { key }) }, "Download"),
      contents && (preparing ? button("Change", change, "main") : button("Play", play, "main")),
    ],
  });
}

/** Shows a scenario's story, with its own warnings and any others first. */
export function storyOf(lines, more = []) {
  const own = lines.filter((line) => line.startsWith(WARNING));
  const warnings = [...more, ...own.map((line) => line.slice(WARNING.length))];
  return [
    warnings.length > 0 && errorLines(warnings.map(capital).join("\n")),
    el("ul.log", lines.filter((line) => !own.includes(line)).map(item)),
  ];
}

function item(line) {
  const [what, ...values] = line.trim().split(": ");
  const tag = line.startsWith(" ") ? "li.inner" : "li";
  return el(tag, capital(what), el("small", values.join(": ")));
}

/** Opens a dialog whose main button posts to `path`, and stays open if the deck refuses. */
function openChange({ title, body, label, path, request, then }) {
  const notice = noticeBox();
  async function post() {
    const reply = await ask(path, request());
    if (reply.ok) await then(reply);
    else notice.say(reply.error);
  }
  const buttons = button(label, () => unlessBlocked(post), "main");
  openDialog({ title, body, notice: notice.node, buttons, back: true });
}

function rename(key, title) {
  const box = textBox("Title", title);
  openChange({
    title: "Rename the scenario",
    body: el("label.field", el("span", "Title"), box),
    label: "Rename",
    path: "/api/gm/scenario/rename",
    request: () => ({ key, title: box.value }),
    then: openScenarios,
  });
}

const confirmDelete = (key, file) =>
  openChange({
    title: `Delete ${file}?`,
    body: el("p", "This cannot be undone. Games that were begun from it are kept."),
    label: "Delete it",
    path: "/api/gm/scenario/delete",
    request: () => ({ key }),
    then: openScenarios,
  });

async function upload(file, taken = "") {
  const reply = await ask(at("scenarios", { name: file.name, taken }), file);
  if (reply.ok) return openScenario(reply.key, true);
  if (!reply.taken) return showError(`${file.name} was not kept`, reply.error, { key: TAKEN });
  askIfTaken(reply.error, (answer) => upload(file, answer));
}

/** Asks what to do about a file of the same name, and calls `again` with the answer. */
export const askIfTaken = (error, again) =>
  openDialog({
    title: TAKEN,
    body: errorLines(error),
    buttons: [
      button("Replace it", () => again("replace")),
      button("Keep both", () => again("both"), "main"),
    ],
  });
