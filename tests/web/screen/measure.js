// Measures the ink of every word in sight, and reports those that are clipped, broken or overlap.
window.measure = async () => {
  await document.fonts.ready;
  await new Promise((laidOut) => {
    const frame = new ResizeObserver(() => laidOut(frame.disconnect()));
    frame.observe(document.body);
  });
  const pen = document.createElement("canvas").getContext("2d");
  const banner = document.querySelector("#banner[data-up]"); // it hides all that is under it
  const walker = document.createTreeWalker(banner ?? document.body, NodeFilter.SHOW_TEXT);
  const [words, faults] = [[], new Set()];
  const place = (element) => `#${element.closest("[id]").id}`;
  let smallest = { size: Infinity, text: "" };

  while (walker.nextNode()) {
    const [node, element] = [walker.currentNode, walker.currentNode.parentElement];
    if (!element.checkVisibility({ visibilityProperty: true })) continue;
    const style = getComputedStyle(element);
    const size = parseFloat(style.fontSize);
    pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    for (const { 0: text, index } of node.data.matchAll(/[^\s-]+/g)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + text.length);
      const ink = pen.measureText(style.textTransform === "uppercase" ? text.toUpperCase() : text);
      const parts = [...range.getClientRects()].filter(({ width }) => width);
      const name = `"${text}" in ${place(element)}`;
      if (parts.length > 1 && text.length <= 12) faults.add(`${name} is broken`);
      if (size < smallest.size) smallest = { size, text: name };
      for (const { left, right, top } of parts) {
        const base = top + ink.fontBoundingBoxAscent;
        const [above, below] = [ink.actualBoundingBoxAscent, ink.actualBoundingBoxDescent];
        words.push({ name, node, size, left, right, top: base - above, bottom: base + below });
      }
    }
  }

  const page = document.documentElement;
  const scrolls = getComputedStyle(page).overflowY === "auto" && !banner;
  const sight = new DOMRect(0, -scrollY, innerWidth, scrolls ? page.scrollHeight : innerHeight);
  const past = (word, box) => [
    Math.max(box.left - word.left, word.right - box.right),
    Math.max(box.top - word.top, word.bottom - box.bottom),
  ];
  for (const word of words) {
    if (Math.max(...past(word, sight)) > 1) faults.add(`${word.name} is off the page`);
    for (let box = word.node.parentElement; box !== document.body; box = box.parentElement) {
      const { overflowX, clipPath } = getComputedStyle(box);
      const clips = overflowX !== "visible" || clipPath !== "none";
      if (!clips && !box.matches(".fit, li, ul, ol, section")) continue;
      const [across, down] = past(word, box.getBoundingClientRect());
      // Where nothing clips them, tails and accents may reach a little beyond a line's box.
      if (across > 1.5 || down > 1.5 + (clips ? 0 : word.size / 5))
        faults.add(`${word.name} ${clips ? "is clipped by" : "spills from"} ${place(box)}`);
    }
  }

  for (const box of document.querySelectorAll("#time, #figure")) {
    const { offsetWidth: wide = 0, offsetHeight: high = 0 } = box.firstChild ?? {};
    const fills = Math.max(wide / box.clientWidth, high / box.clientHeight);
    if (wide && fills < 0.4 && box.style.getPropertyValue("--fit") < 1)
      faults.add(`${place(box)} has shrunk for no reason`);
  }

  const shared = (a, b) =>
    Math.min(
      Math.min(a.right, b.right) - Math.max(a.left, b.left),
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
    );
  const pictures = [...(banner ? [] : document.querySelectorAll("#tray, li canvas, #time-bar"))];
  const boxes = pictures.map((one) => ({ ...one.getBoundingClientRect().toJSON(), name: place(one) }));
  words.forEach((word, i) => {
    for (const other of [...words.slice(i + 1), ...boxes])
      if (other.node !== word.node && shared(word, other) > 1.5 + word.size / 20)
        faults.add(`${word.name} overlaps ${other.name}`);
  });
  return { faults: [...faults], smallest, layout: document.body.dataset.layout };
};
