// Fits words to their boxes, and lists to the room that they have.

import { el, findAll } from "../shared/dom.js";

const SMALLEST = 0.04;
const LONG_NAME = 22;

/** Fills a `.fit` box, in the largest type up to the style sheet's size that shows it all. */
export function write(box, ...children) {
  const content = el("div", ...children.filter(Boolean));
  if (box.firstChild?.isEqualNode(content)) return;
  box.replaceChildren(content);
  fit(box);
}

function fit(box) {
  const content = box.firstChild;
  if (!content || !box.clientWidth) return;
  const fits = (scale) => {
    box.style.setProperty("--fit", scale);
    return (
      content.scrollWidth <= box.clientWidth + 1 && content.offsetHeight <= box.clientHeight + 1
    );
  };
  if (fits(1)) return;
  let [low, high] = [SMALLEST, 1];
  while (high / low > 1.025) {
    const middle = (low + high) / 2;
    [low, high] = fits(middle) ? [middle, high] : [low, middle];
  }
  fits(low);
}

/** Gives a name for a list. A long one takes two lines of smaller type. */
export const nameTag = (name) => el(name.length > LONG_NAME ? "span.name.long" : "span.name", name);

/** Gives the first `most` items, or one fewer and the number left out. */
export function few(items, most) {
  const shown = items.length > most ? items.slice(0, most - 1) : items;
  return [shown, items.length - shown.length];
}

export const more = (many, what) => (many ? [el("li.more", `+${many} ${what}`)] : []);

const boxes = findAll(".fit");
const resizing = new ResizeObserver((changes) => changes.forEach(({ target }) => fit(target)));
boxes.forEach((box) => resizing.observe(box));
document.fonts.addEventListener("loadingdone", () => boxes.forEach(fit));
