// Warnings that show on every tab: a hidden end, a refused trigger, a damaged save, a failing disk.

import { byId, el } from "../shared/dom.js";
import { button, draw } from "./widgets.js";

const DISMISSED = "alerts put away";
const MOST_KEPT = 100;
const MOST_SHOWN = 2; // the rest follow as these are put away
const BUZZ_MS = [200, 100, 200];
const dismissed = () => JSON.parse(localStorage.getItem(DISMISSED) ?? "[]");
let known = [];

export function drawAlerts(/** @type {ConsoleState} */ state) {
  const { on_break, gm } = state;
  const warnings = [
    on_break && "On a break: live timers wait.",
    gm.trouble && `The game is not being saved: ${gm.trouble}.`,
  ].filter(Boolean);
  const gone = dismissed();
  const alerts = gm.alerts.filter(({ id }) => !gone.includes(id));
  const fresh = alerts.some(({ id }) => !known.includes(id));
  // eslint-disable-next-line browsers/js -- a phone that lacks these only shows the alert
  if (fresh && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
  known = alerts.map(({ id }) => id);
  const alert = ({ id, text }) => {
    const dismiss = () => {
      localStorage.setItem(DISMISSED, JSON.stringify([...dismissed(), id].slice(-MOST_KEPT)));
      drawAlerts(state);
    };
    const ok = button("OK", dismiss, "harmless");
    return el(".warning.alert", { role: "alert" }, el("p", `${text}.`), ok);
  };
  draw(byId("warnings"), [warnings, alerts], () => [
    warnings.map((words) => el("p.warning", words)),
    alerts.slice(0, MOST_SHOWN).map(alert),
  ]);
}
