// What surrounds the stage: names, effects in force and turn order.

import { $, few, make, more, nameTag, write } from "./dom.js";

const MOST_SEATS = 6;
const MOST_NOTES = 8;

export function drawFrame(view) {
  const names = [view.hacker, view.target].filter(Boolean);
  $("title").textContent = names.length ? view.title : "";
  write($("names"), names[0] ?? view.title, names[1] && make("span", "target", names[1]));
  $("status").textContent = view.status;
  $("round").replaceChildren("Round ", make("b", "", view.round));
  $("notes").replaceChildren(...notes(view));
  $("seats").replaceChildren(...(view.seats.length > 1 ? seats(view.seats) : []));
  document.body.classList.toggle(
    "danger",
    view.gauges.some((gauge) => gauge.danger) && !view.on_break,
  );
}

function notes({ notes, chance, go, unsaved }) {
  const odds = chance === null ? [] : [`${go.label}: ${percent(chance)}`];
  const [shown, left] = few(
    [...(unsaved ? ["The deck is not saving"] : []), ...odds, ...notes],
    MOST_NOTES,
  );
  return [...shown.map((note) => make("li", "", note)), ...more(left, "more")];
}

/** Only a certainty is called 0% or 100%. */
function percent(chance) {
  const rounded = Math.round(chance * 100);
  if (rounded === chance * 100 || (rounded > 0 && rounded < 100)) return `${rounded}%`;
  return rounded ? ">99%" : "<1%";
}

/** Everybody, or the selected hacker's neighbours. */
function seats(all) {
  const room = all.length > MOST_SEATS ? MOST_SEATS - 3 : all.length;
  const first = Math.max(0, Math.min(all.findIndex((one) => one.selected) - 1, all.length - room));
  const shown = all.slice(first, first + room).map((one, i) => seat(one, first + i + 1));
  return [...more(first, "before"), ...shown, ...more(all.length - first - room, "after")];
}

function seat({ name, badge, selected, done }, place) {
  const mark = make("b", done ? "place done" : "place", done ? "" : place);
  const item = make("li", done ? "gone" : "", mark, nameTag(name), make("span", "badge", badge));
  if (selected) item.setAttribute("aria-current", "true");
  return item;
}
