// Plays recorded views on the page and measures each different sight. The clock is the page's own,
// because thousands of calls to Playwright's would take minutes.
{
  const [LEAP_MS, LEAPS] = [5000, 16]; // each leap ends one wait, and together they outlast any view
  const waits = new Map();
  let [now, made, stream] = [0, 0, null];

  performance.now = () => now;
  window.clearTimeout = (id) => waits.delete(id);
  window.setTimeout = (then, delay) => waits.set(++made, { then, at: now + delay }) && made;
  window.EventSource = class extends EventSource {
    constructor(url) {
      stream = super(url);
    }
  };

  const leap = async () => {
    stream.dispatchEvent(new Event("ping"));
    now += LEAP_MS;
    for (const [id, { then, at }] of [...waits]) if (at <= now && waits.delete(id)) await then();
  };

  let beat = 1;
  window.send = (view) => {
    const told = view.beats.length ? view.beats : [{ events: [] }];
    const beats = told.map(({ events }) => ({ events, number: ++beat }));
    stream.dispatchEvent(new MessageEvent("message", { data: JSON.stringify({ ...view, beats }) }));
  };

  window.replay = async (views) => {
    const found = new Map();
    for (const view of views) {
      send(view);
      for (let i = 0; i < LEAPS; i++) {
        await scheduler.postTask(() => {});
        const sight = document.querySelector("[data-up] #band") ?? document.body;
        const words = document.body.dataset.layout + sight.innerText.replace(/\d/g, "");
        if (!found.has(words)) found.set(words, await measure());
        await leap();
      }
    }
    return [...found.values()];
  };
}
