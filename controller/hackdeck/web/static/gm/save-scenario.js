// Saving the draft or the game in play as a scenario, after its story has been shown.

import { el } from "../shared/dom.js";
import { ask, unlessBlocked } from "./deck.js";
import { noticeBox, openDialog, showError } from "./dialog.js";
import { askIfTaken, openScenario, SAVE_AS, storyOf } from "./scenarios.js";
import { button, textBox } from "./widgets.js";

const PATH = "/api/gm/as-scenario";

export async function saveAsScenario(roster = true, typedName = "") {
  const { contents, left_out, from_roster, name, error } = await ask(`${PATH}?roster=${roster}`);
  if (!contents) return showError(SAVE_AS, error);
  const [heading, ...lines] = contents;
  const [box, notice] = [textBox("File name", typedName || name), noticeBox()];
  async function save(taken = "") {
    const reply = await ask(PATH, { name: box.value, taken, roster });
    if (reply.ok) openScenario(reply.key, true);
    else if (reply.taken) askIfTaken(reply.error, save);
    else if (taken) showError(SAVE_AS, reply.error);
    else notice.say(reply.error);
  }
  const numbers = roster
    ? ["Write the hackers' numbers", `Now they come from the roster: ${from_roster.join(", ")}`]
    : ["Take hackers from the roster", "Now the file holds their numbers"];
  const toggle = () => saveAsScenario(!roster, box.value);
  openDialog({
    title: SAVE_AS,
    body: [
      el("p.who", heading),
      (!roster || from_roster.length > 0) &&
        button(el("span", numbers[0], el("small", numbers[1])), toggle, "item"),
      storyOf(lines, left_out),
    ],
    notice: el(".fields", el("label.field", el("span", "File name"), box), notice.node),
    buttons: button("Save", () => unlessBlocked(save), "main"),
  });
}
