// The browser's history, which has one entry for each open sheet and keeps the tab for a reload.

/** The tab that was open when the page was last here, and the number of its game. */
export const lastPlace = { tab: history.state?.tab, game: history.state?.game };

const wanted = { ...lastPlace, sheets: 0 };
const sheetsNow = () => history.state?.sheets ?? 0;
let onBack;
let goingBack = false; // whether a move that the page asked for has yet to arrive
let nextPage = null;

/** Makes the history match `wanted`. Going back takes a while, and the rest waits for it. */
function update() {
  if (goingBack) return;
  if (sheetsNow() > wanted.sheets) {
    goingBack = true;
    return history.go(wanted.sheets - sheetsNow());
  }
  while (sheetsNow() < wanted.sheets) history.pushState({ ...wanted, sheets: sheetsNow() + 1 }, "");
  if (history.state?.tab !== wanted.tab || history.state?.game !== wanted.game)
    history.replaceState(wanted, "");
  if (nextPage) location.assign(nextPage);
  nextPage = null;
}

/** Records any of `tab`, `game` and the number of open `sheets`. */
export function remember(changes) {
  Object.assign(wanted, changes);
  update();
}

/** Opens another page, once the entries of closed sheets are gone. */
export function goTo(address) {
  nextPage = address;
  update();
}

/** Calls `listener` after the browser's Back, with the number of sheets that should stay open. */
export function watchBack(listener) {
  onBack = listener;
}

addEventListener("popstate", () => {
  if (!goingBack && sheetsNow() < wanted.sheets) onBack(sheetsNow());
  goingBack = false;
  update();
});

// A reload closes every sheet, but keeps their entries.
update();
