// What the GM must notice on any tab: a hidden timer's end, a damaged save, a disk that is failing.

import { button, byId, draw, el } from "./dom.js";

const PUT_AWAY = "alerts put away";
const MOST_KEPT = 100;
const BUZZ_MS = [200, 100, 200];
const putAway = () => JSON.parse(localStorage.getItem(PUT_AWAY) ?? "[]");
let known = [];

export function drawAlerts(state) {
  const { on_break, gm } = state;
  const standing = [
    on_break && "On a break: live timers wait.",
    gm.trouble && `The game is not being saved: ${gm.trouble}.`,
  ].filter(Boolean);
  const away = putAway();
  const alerts = gm.alerts.filter(({ id }) => !away.includes(id));
  const fresh = alerts.some(({ id }) => !known.includes(id));
  if (fresh && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
  known = alerts.map(({ id }) => id);
  const alert = ({ id, text }) => {
    const dismiss = () => {
      localStorage.setItem(PUT_AWAY, JSON.stringify([...putAway(), id].slice(-MOST_KEPT)));
      drawAlerts(state);
    };
    return el(".warning.alert", { role: "alert" }, el("p", `${text}.`), button("OK", dismiss, "free"));
  };
  draw(byId("warnings"), [standing, alerts], () => [
    standing.map((words) => el("p.warning", words)),
    alerts.map(alert),
  ]);
}
