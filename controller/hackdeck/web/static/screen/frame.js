// Draws what surrounds the content area: names, files, effects in force and turn order.

import { byId, el } from "../shared/dom.js";
import { percent } from "../shared/words.js";
import { few, fitPage, more, nameTag, write } from "./fit.js";
import { icon } from "./icons.js";

const MOST_SEATS = 6;
const MOST_NOTES = 8;
const MOST_FILES = 4;

export function drawFrame(/** @type {View} */ view) {
  const names = [view.hacker, view.target].filter(Boolean);
  byId("title").textContent = names.length ? view.title : "";
  document.body.classList.toggle("named", names.length > 0);
  write(byId("names"), names[0] ?? view.title, names[1] && el("span.target", names[1]));
  byId("status").textContent = view.status;
  byId("round").replaceChildren("Round ", el("b", view.round));
  byId("files").replaceChildren(...files(view.files));
  byId("hands").replaceChildren(...(view.handed_over ? [icon("players"), "Players’ deck"] : []));
  byId("notes").replaceChildren(...notes(view));
  byId("seats").replaceChildren(...(view.seats.length > 1 ? seats(view.seats) : []));
  const danger = view.gauges.some((gauge) => gauge.danger) && !view.on_break && !view.ending;
  document.body.classList.toggle("danger", danger);
  fitPage();
}

function files(/** @type {string[]} */ names) {
  const [shown, left] = few(names, MOST_FILES);
  const file = (name) => el("li", icon("file"), nameTag(name));
  return [...shown.map(file), ...more(left, "files")];
}

function notes(/** @type {View} */ { notes, chance, go, unsaved }) {
  const hasOdds = chance !== null && go.verb;
  const odds = hasOdds ? [`${go.label}: ${percent(chance, "<1%", ">99%")}`] : [];
  const warning = unsaved ? ["The deck is not saving"] : [];
  const [shown, left] = few([...warning, ...odds, ...notes], MOST_NOTES);
  return [...shown.map((note) => el("li", note)), ...more(left, "more")];
}

/** Lists every hacker if there is room, and otherwise the selected hacker's neighbours. */
function seats(/** @type {Seat[]} */ all) {
  const room = all.length > MOST_SEATS ? MOST_SEATS - 3 : all.length;
  const first = Math.max(0, Math.min(all.findIndex((one) => one.selected) - 1, all.length - room));
  const shown = all.slice(first, first + room).map((one, i) => seat(one, first + i + 1));
  return [...more(first, "before"), ...shown, ...more(all.length - first - room, "after")];
}

function seat(/** @type {Seat} */ { name, badge, selected, done }, place) {
  const mark = el(done ? "b.place.done" : "b.place", done ? "" : place);
  const item = el(done ? "li.gone" : "li", mark, nameTag(name), el("span.badge", badge));
  if (selected) item.setAttribute("aria-current", "true");
  return item;
}
