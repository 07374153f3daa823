// Saved games: listing, opening, renaming and deleting them, and backing up the whole deck.

import { el, fill } from "../shared/dom.js";
import { capital, count } from "../shared/words.js";
import { act, ask, preparing, stamp, unlessBlocked } from "./deck.js";
import { closeDialog, errorLines, noticeBox, openDialog, showError } from "./dialog.js";
import { button, filePicker, secretTag } from "./widgets.js";

const DATES = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });
const [TITLE, WHAT, CURRENT] = preparing
  ? ["Earlier drafts", "draft", "open"]
  : ["Saved games", "game", "in play"];
const SILENCE_MS = 30_000;
const LOST = "The link to the deck was lost. Upload the file again: nothing is added twice.";

/** Lists one page of games. `pages` has the number that each page after the first comes before. */
async function listGames(pages) {
  const [before] = pages.slice(-1);
  const seen = stamp();
  const { saved, more, error } = await ask(`/api/gm/saved${before ? `?before=${before}` : ""}`);
  if (!saved) return showError(TITLE, error);
  const newer = () => listGames(pages.slice(0, -1));
  if (before && !saved.length) return newer();
  const older = () => listGames([...pages, saved[saved.length - 1].number]);
  const open = async ({ number, playing }) => {
    if (playing || (await act("open", {}, [String(number)], seen))) closeDialog();
  };
  const row = (game) => {
    const edit = () => editGame(game, () => listGames(pages));
    return el(
      ".row",
      button(describe(game), () => open(game), game.playing ? "item.grow.suggested" : "item.grow"),
      button("Edit", edit, "", { "aria-label": `Edit ${game.name}` }),
    );
  };
  openDialog({
    title: saved.length ? TITLE : `No ${WHAT} is saved`,
    key: TITLE,
    body: el(".list", saved.map(row)),
    buttons: [before && button("Newer", newer, "grow"), more && button("Older", older, "grow")],
  });
}

export const savedGames = () => listGames([]);

function describe({ number, name, game, steps, began, playing, hackers, targets }) {
  const about = [playing && capital(CURRENT), `No. ${number}`, name !== game && game];
  about.push(count(steps, "step"), DATES.format(began * 1000));
  const facts = el("small", about.filter(Boolean).join(" · "));
  return el("span", name, cast("Hackers", hackers), cast("Targets", targets), facts);
}

function cast(role, { shown, others }) {
  const named = ({ name, later }, place) => [place ? ", " : "", name, later && secretTag("Later")];
  const rest = others ? ` and ${others} more` : "";
  return shown.length ? el("small", `${role}: `, shown.map(named), rest) : null;
}

/** Gives a tap handler that sends a change to a game, and goes `back` or shows the refusal. */
const changing = (path, { number, began }, notice, back, more = () => ({})) => () =>
  unlessBlocked(async () => {
    const reply = await ask(`/api/gm/saved/${path}`, { number, began, ...more() });
    if (reply.ok) await back();
    else notice.say(reply.error);
  });

function editGame(game, back) {
  const notice = noticeBox();
  const box = el("input", { value: game.label, placeholder: game.title });
  const rename = changing("rename", game, notice, back, () => ({ name: box.value }));
  const onsubmit = (event) => (event.preventDefault(), rename());
  openDialog({
    title: `Edit this ${WHAT}`,
    body: [
      el("p", describe(game)),
      el("form", { onsubmit }, el("label.field.wide", "Name", box)),
      !preparing && el("p.note", "The deck's panel shows this name too, so put no secret in it."),
      game.playing && el("p.note", `It is ${CURRENT}, so it cannot be deleted.`),
    ],
    notice: notice.node,
    buttons: [
      !game.playing && button("Delete", () => confirmDelete(game, back), "danger"),
      button("Rename", rename, "main"),
    ],
  });
}

function confirmDelete(game, back) {
  const notice = noticeBox();
  openDialog({
    title: `Delete this ${WHAT}?`,
    body: [
      el("p", describe(game)),
      el("p.warning", "Its log goes with it, and this cannot be undone."),
    ],
    notice: notice.node,
    // "Keep it" lies where "Delete" was, so that one tap too many deletes nothing.
    buttons: [
      button("Keep it", back, "grow"),
      button("Delete", changing("delete", game, notice, back), "danger"),
    ],
  });
}

export async function openBackup() {
  const { ok, error, refused, largest } = await ask("/api/gm/backup");
  if (!ok) return showError("Back up or restore", error);
  const picker = filePicker((file) => restore(file, largest));
  const link = el("a.item", { href: "/api/gm/backup.zip", download: "" }, "Download a backup");
  const holds = "One zip holds every game with its secrets, the hackers, the scenario files and";
  openDialog({
    title: "Back up or restore",
    body: [
      refused ? errorLines(refused) : link,
      el("p.note", `${holds} the settings. It holds no draft, key or password.`),
      button("Restore a backup", () => picker.click(), "item"),
      el("p.note", "Restoring adds to what is here, and replaces nothing."),
      picker,
    ],
  });
}

async function restore(file, largest) {
  const key = "Restoring"; // so that the outcome replaces the progress
  const refuse = (error) => showError(`${file.name} was not restored`, error, { key });
  if (file.size > largest) return refuse(`It is past the limit of ${largest / 2 ** 20} MiB.`);
  const progress = el("p", { role: "status" }, "Sending…");
  openDialog({ title: `Restoring ${file.name}`, body: progress, key });
  const reply = await upload(file, (part) =>
    fill(progress, part < 1 ? `Sending… ${Math.floor(part * 100)}%` : "Checking and adding…"),
  );
  if (!reply) return showError(`${file.name} may not be restored`, LOST, { key });
  if (!reply.ok) return refuse(capital(reply.error));
  const part = (heading, lines, classes = "") => {
    const list = el("ul.log", lines.map((line) => el("li", line)));
    return lines.length ? el(classes, el("h3", `${heading} (${lines.length})`), list) : null;
  };
  const title = reply.failed.length ? "Restored in part" : "Restored";
  openDialog({
    title: reply.added.length ? title : "Nothing was added",
    key,
    body: [
      part("Not restored", reply.failed, ".danger"),
      part("Skipped", reply.skipped),
      part("Added", reply.added),
    ],
    buttons: button("Saved games", savedGames, "grow"),
  });
}

/** Gives the deck's reply, or null. It waits as long as bytes keep moving, which `ask` does not. */
function upload(file, onProgress) {
  const request = new XMLHttpRequest();
  let timer;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => request.abort(), SILENCE_MS);
  };
  return new Promise((resolve) => {
    request.upload.onprogress = ({ loaded, total }) => (wait(), onProgress(loaded / total));
    request.onprogress = wait;
    request.onloadend = () => (clearTimeout(timer), resolve(request.response));
    request.open("POST", "/api/gm/restore");
    request.responseType = "json";
    request.send(file);
    wait();
  });
}
