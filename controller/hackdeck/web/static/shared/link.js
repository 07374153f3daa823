// Follows the deck's event stream for as long as the page is open.

const SILENCE_MS = 12000; // the deck pings every 5 s, and a pulled plug gives no error
const RETRY_MS = 1000;

/** Calls `onState` with each message, and `onLink` when the link comes up or goes down. */
export function follow(url, { onState, onLink }) {
  let source, timer, up;

  function setLink(now) {
    if (up !== now) onLink((up = now));
  }

  function after(delay, next) {
    clearTimeout(timer);
    timer = setTimeout(next, delay);
  }

  // EventSource gives up for good on an error status, so this module does the retrying.
  function drop() {
    source.close();
    after(RETRY_MS, connect);
    setLink(false);
  }

  function connect() {
    source = new EventSource(url);
    source.onerror = drop;
    source.addEventListener("ping", () => after(SILENCE_MS, drop));
    source.onmessage = ({ data }) => {
      after(SILENCE_MS, drop);
      setLink(true);
      onState(JSON.parse(data));
    };
    after(SILENCE_MS, drop);
  }

  connect();
}
