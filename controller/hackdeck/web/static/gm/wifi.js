// Moving the deck to another Wi-Fi network.

import { el, fill } from "../shared/dom.js";
import { ask, unlessBlocked } from "./deck.js";
import { errorLines, noticeBox, openDialog, showError } from "./dialog.js";
import { button } from "./widgets.js";

const TITLE = "Wi-Fi";
const ASK_AGAIN_MS = 1000;
const PLAIN = { autocapitalize: "off", autocomplete: "off", autocorrect: false, spellcheck: false };

const failure = ({ name, error }) => errorLines(`The deck could not join ${name}. ${error}.`);

function whereItIs(network) {
  if (!network) return "The deck is on no network.";
  return network.own ? "The deck is on its own hotspot." : `The deck is on ${network.name}.`;
}

export async function openWifi() {
  const { ok, error, network, attempt } = await ask("/api/gm/wifi/status");
  if (ok === false) return showError(TITLE, error);
  if (attempt?.under_way) return showJoining({ name: attempt.name, password: "" }, network);
  const list = el(".list", el("p.note", { role: "status" }, "Looking for networks…"));
  openDialog({
    title: TITLE,
    body: [
      attempt?.error && failure(attempt),
      el("p", whereItIs(network)),
      list,
      button("Type a network's name", () => askPassword({ name: "" }, network), "item"),
      network?.own && el("p.note", "The list is from just before the hotspot started."),
    ],
  });
  const { nearby = [] } = await ask("/api/gm/wifi/nearby");
  const row = ({ name, locked }) => {
    const label = el("span", name, !locked && el("small", "No password"));
    return button(label, () => askPassword({ name, locked }, network), "item");
  };
  fill(list, nearby.length ? nearby.map(row) : el("p.note", "No network was found."));
}

/** The password is shown as it is typed, since a slip costs a minute away from the deck. */
function askPassword({ name, password = "", locked = true, error = null }, before) {
  const notice = noticeBox();
  const nameBox = el("input", { value: name, ...PLAIN });
  const passwordBox = el("input", { value: password, ...PLAIN });
  const join = () =>
    unlessBlocked(async () => {
      const login = { name: nameBox.value, password: passwordBox.value };
      const reply = await ask("/api/gm/wifi/join", login);
      // The radio may leave the network before its answer has been sent.
      if (!reply.ok && !reply.unanswered) return notice.say(reply.error);
      showJoining({ ...login, name: reply.name ?? login.name }, before);
    });
  const onkeydown = ({ key }) => key === "Enter" && join();
  openDialog({
    title: "Join a network",
    body: [
      error && failure({ name, error }),
      el("label.field.wide", { onkeydown }, "Network", nameBox),
      locked && el("label.field.wide", { onkeydown }, "Password", passwordBox),
      el("p.note", "This phone and the TV lose the deck while it tries. The game goes on."),
    ],
    notice: notice.node,
    buttons: button("Join", join, "main"),
    back: true,
  });
  if (locked) (name ? passwordBox : nameBox).focus();
}

/** Says what to do next, since the page will be out of reach, and asks how the try has ended. */
async function showJoining(login, before) {
  const { name } = login;
  let open = true;
  const steps = [
    "Watch the deck's panel. This takes up to a minute.",
    `When it shows a code, put this phone on ${name} and scan the code.`,
    "The panel then shows the address for the TV.",
  ];
  const back = before && `If it cannot join, the deck goes back to the network ${before.name}.`;
  openDialog({
    title: `Joining ${name}`,
    key: "Joining",
    replaces: [TITLE],
    body: [steps.map((step) => el("p", step)), back && el("p.note", back)],
    onLeave: () => (open = false),
  });
  while (open) {
    await new Promise((resolve) => setTimeout(resolve, ASK_AGAIN_MS));
    const { attempt, network, ok } = await ask("/api/gm/wifi/status");
    if (!open || ok === false || attempt?.under_way) continue;
    const error = attempt?.name === name ? attempt.error : "The request did not reach it";
    openDialog({ title: TITLE, replaces: ["Joining"], body: el("p", whereItIs(network)) });
    if (error) askPassword({ ...login, error }, network);
  }
}
