// Gives the text inside `root` that is clipped, split within a word, overlapped or scrolled sideways.
window.textFaults = (root) => {
  const LONGEST_WORD = 12;
  const faults = [];
  const style = (node) => getComputedStyle(node);
  const pastSides = (inner, outer) => inner.left < outer.left - 1 || inner.right > outer.right + 1;
  const middle = ({ top, bottom }) => (top + bottom) / 2;
  const boxesOf = (text, from, to) => {
    const range = new Range();
    range.setStart(text, from);
    range.setEnd(text, to);
    return [...range.getClientRects()].filter(({ width }) => width > 0);
  };

  for (const node of [document.documentElement, root, ...root.querySelectorAll("*")]) {
    const scrolls = node === document.documentElement || style(node).overflowX === "auto";
    if (scrolls && node.scrollWidth > node.clientWidth)
      faults.push(`scrolls sideways: ${node.textContent.trim().slice(0, 40)}`);
  }

  const pen = document.createElement("canvas").getContext("2d");
  for (const box of root.querySelectorAll("select, input:not([type])")) {
    if (!box.checkVisibility()) continue;
    const { fontWeight, fontSize, fontFamily, paddingLeft, paddingRight } = style(box);
    pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    const arrow = box.options ? 20 : 0;
    const room = box.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight) - arrow;
    // A box scrolls as it is typed in, so only a name must fit in it.
    const typed = [box.value.slice(0, LONGEST_WORD), box.placeholder];
    for (const words of box.options ? [...box.options].map(({ text }) => text) : typed)
      if (pen.measureText(words).width > room) faults.push(`clipped in a box: ${words}`);
  }

  const lines = [];
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const words = text.data.trim();
    if (!words || !text.parentElement.checkVisibility()) continue;
    const boxes = boxesOf(text, 0, text.length);
    let scroller = null;
    for (let node = text.parentElement; node && !scroller; node = node.parentElement) {
      const { overflowY, display } = style(node);
      if (display === "inline") continue;
      if (overflowY === "auto") scroller = node;
      const outer = node.getBoundingClientRect();
      const past = (box) => !scroller && (middle(box) < outer.top || middle(box) > outer.bottom);
      if (boxes.some((box) => pastSides(box, outer) || past(box))) faults.push(`clipped: ${words}`);
    }
    if (boxes.length > 1)
      for (const { 0: word, index } of text.data.matchAll(/[\p{L}\d]+/gu))
        if (word.length <= LONGEST_WORD && boxesOf(text, index, index + word.length).length > 1)
          faults.push(`split: ${word} in ${words}`);
    lines.push(...boxes.map((box) => ({ box, words, scroller })));
  }

  // A line's box is taller than its letters, so lines may share a little of their height.
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.4 * Math.min(a.height, b.height);
  lines.forEach((one, at) => {
    for (const other of lines.slice(0, at))
      if (one.scroller === other.scroller && overlap(one.box, other.box))
        faults.push(`overlap: ${one.words} and ${other.words}`);
  });
  return [...new Set(faults)];
};
