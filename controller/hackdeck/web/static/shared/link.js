// Follows the deck's event stream while the page is in sight. A browser allows only six connections
// to one host, so a hidden page gives up its stream, and takes a new one when it is shown again.

const SILENCE_MS = 12000; // the deck pings every 5 s, and a pulled plug gives no error
const CONNECT_MS = 3000; // for the deck to accept the stream, though its first state may take longer
const RETRY_MS = 1000;
const STALE_MS = 1000; // for which a page that has woken may show its old state without a warning
const PULSE_MS = 500;
const SLEPT_MS = 4000; // a gap this long between pulses means that the device was asleep
const LAST_HEARD = "last-heard";

/**
 * Calls `onState` with each message, and `onLink` when the link comes up or goes down. `onSleep` is
 * called when the page is hidden or turns out to have slept, and the link then comes up afresh.
 *
 * Of the hidden pages for which `isHeard` is true, the last to be hidden keeps its stream.
 */
export function follow(url, { onState, onLink, onSleep = () => {}, isHeard = () => false }) {
  let source, timer, staleTimer, up;
  let pulsed = Date.now();

  function setLink(now) {
    clearTimeout(staleTimer);
    if (up !== now) onLink((up = now));
  }

  function after(delay, next) {
    clearTimeout(timer);
    timer = setTimeout(() => wakeIfSlept() || next(), delay);
  }

  // EventSource gives up for good on an error status, so this module does the retrying.
  function drop() {
    source.close();
    after(RETRY_MS, connect);
    setLink(false);
  }

  function connect() {
    const heard = () => after(SILENCE_MS, drop);
    source = new EventSource(url);
    source.onerror = drop;
    source.onopen = heard;
    source.addEventListener("ping", heard);
    source.onmessage = ({ data }) => {
      if (wakeIfSlept()) return; // this message may have waited all through the sleep
      heard();
      setLink(true);
      onState(JSON.parse(data));
    };
    after(CONNECT_MS, drop);
  }

  function sleep() {
    source?.close();
    [timer, staleTimer].forEach(clearTimeout);
    up = undefined;
    onSleep();
  }

  /** The old stream is never trusted, because it may have died without a sign. */
  function wake() {
    sleep();
    pulsed = Date.now();
    connect();
    staleTimer = setTimeout(() => setLink(false), STALE_MS);
  }

  /** A TV or a laptop may sleep with no event, and `performance.now()` may stand still meanwhile. */
  function wakeIfSlept() {
    const slept = !document.hidden && Date.now() - pulsed > SLEPT_MS;
    pulsed = Date.now();
    if (slept) wake();
    return slept;
  }

  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) wake();
    else if (!(isHeard() && tellOtherTabs())) sleep();
  });
  addEventListener("storage", ({ key }) => key === LAST_HEARD && document.hidden && sleep());
  addEventListener("online", () => up === false && !document.hidden && wake());
  setInterval(wakeIfSlept, PULSE_MS);
  if (!document.hidden) connect();
}

/** Makes the other hidden tabs give up their streams, and says whether it could. */
function tellOtherTabs() {
  try {
    localStorage.setItem(LAST_HEARD, String(Math.random()));
    return true;
  } catch {
    return false; // the browser blocks storage
  }
}
