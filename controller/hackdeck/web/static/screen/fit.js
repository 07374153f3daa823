// Fits words to their boxes, and lists to the room that they have. Nothing is ever cut short.

import { byId, el, findAll } from "../shared/dom.js";
import { onFontLoaded } from "./fonts.js";

const SMALLEST = 0.04;
const LEAST_ROOM = 0.5;
const LONG_NAME = 20;
const LONG_WORD = /\S{26}/; // any shorter word is shrunk rather than broken

const boxes = [...findAll(".list"), ...findAll(".fit")]; // words take the room that lists leave
let isPageDue = false;

/** Fills a `.fit` box, in the largest type up to the style sheet's size that shows it all. */
export function write(box, ...children) {
  const content = el("div", ...children.filter(Boolean));
  if (LONG_WORD.test(content.textContent)) content.className = "long-words";
  if (box.firstChild?.isEqualNode(content)) return;
  box.replaceChildren(content);
  box.classList.toggle("empty", !content.firstChild);
  fit(box);
}

/** Fills a `.list` box in the same way. */
export function writeList(box, entries) {
  box.replaceChildren(...entries);
  fit(box);
}

function fit(box) {
  if (!box.firstChild || !box.clientWidth) return;
  const holds = box.classList.contains("list") ? holdsChildren : holdsWords;
  shrink(box, "--fit", SMALLEST, () => holds(box));
}

/** Sets a scale to the largest value from `least` to 1 at which `fits` is true. */
function shrink(box, scale, least, fits) {
  const fitsAt = (value) => {
    box.style.setProperty(scale, value);
    return fits();
  };
  if (fitsAt(1)) return;
  let [low, high] = [least, 1];
  while (high / low > 1.025) {
    const middle = (low + high) / 2;
    [low, high] = fitsAt(middle) ? [middle, high] : [low, middle];
  }
  fitsAt(low);
}

const holdsWords = ({ firstChild: content, clientWidth, clientHeight }) =>
  content.scrollWidth <= Math.max(clientWidth, content.clientWidth) &&
  content.offsetHeight <= clientHeight + 1;

function holdsChildren(box) {
  const room = box.getBoundingClientRect();
  const foot = room.bottom - parseFloat(getComputedStyle(box).paddingBottom);
  const isInside = ({ width, left, right, bottom }) =>
    !width || (left > room.left - 0.5 && right < room.right + 0.5 && bottom < foot + 0.5);
  return [...box.children].every((child) => isInside(child.getBoundingClientRect()));
}

/** Shrinks the lists and the footer together, if they leave the middle of the page too little. */
export function fitPage() {
  if (isPageDue) return;
  isPageDue = true;
  queueMicrotask(() => {
    isPageDue = false;
    const around = boxes.filter((box) => !box.closest("main, #banner"));
    shrink(byId("frame"), "--room", LEAST_ROOM, () => {
      around.forEach(fit);
      return holdsChildren(byId("frame"));
    });
    boxes.filter((box) => box.closest("main")).forEach(fit);
  });
}

/** Gives a name for a list. A long one is in smaller type, and may take more than one line. */
export const nameTag = (name) => el(name.length > LONG_NAME ? "span.name.long" : "span.name", name);

/** Gives the first `most` items, or one fewer and the number left out. */
export function few(items, most) {
  const shown = items.length > most ? items.slice(0, most - 1) : items;
  return [shown, items.length - shown.length];
}

export const more = (many, what) => (many ? [el("li.more", `+${many} ${what}`)] : []);

const resizing = new ResizeObserver((changes) => changes.forEach(({ target }) => fit(target)));
boxes.forEach((box) => resizing.observe(box));
addEventListener("resize", fitPage);
onFontLoaded(() => {
  boxes.forEach(fit);
  fitPage();
});
