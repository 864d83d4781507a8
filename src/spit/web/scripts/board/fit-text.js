// Shrinks a text until it fits its place. A place that grew instead would move the cards in a race.
import { find, findAll } from "../dom.js";

const SMALLEST_PX = 11;
const STEP = 0.92;

/** It is resized when the browser's size of text changes, which no room need be. */
const ruler = document.body.appendChild(document.createElement("div"));
ruler.style.cssText = "position: absolute; top: 0; width: 1rem";

/** More house rules than this run together as one text. */
const MOST_TERMS_APART = 4;

/**
 * Keeps an element's text within its `max-height` and width. Below the smallest size that can be
 * read, it is given the class "unfitted", and no more limit on its height.
 * @param {HTMLElement} element
 * @param {Element} [room] an element whose size sets the limits, and does not depend on the text
 */
export function keepFitted(element, room = element.parentElement ?? element) {
  const refit = () => fit(element);
  const sizes = new ResizeObserver(refit);
  for (const each of [room, ruler]) sizes.observe(each);
  new MutationObserver(refit).observe(element, {
    childList: true,
    subtree: true,
    attributeFilter: ["hidden"],
  });
}

/** @param {HTMLElement} element */
function fit(element) {
  // Measuring costs a layout, which an empty element need not pay.
  if (element.hidden || !element.firstChild) return;
  const { style, classList } = element;
  const overflows = () =>
    element.scrollHeight > element.clientHeight + 1 ||
    element.scrollWidth > element.clientWidth + 1;
  style.fontSize = "";
  classList.toggle("unfitted", false);
  let size = parseFloat(getComputedStyle(element).fontSize);
  while (overflows()) {
    if (size <= SMALLEST_PX) return classList.add("unfitted");
    size = Math.max(size * STEP, SMALLEST_PX);
    style.fontSize = `${size}px`;
  }
}

/** Keeps each text on and under the board within its place, at any size and in any language. */
export function keepTextsFitted() {
  const [middle, terms] = [find(".middle"), find("#terms")];
  // The list of house rules takes the piles' place. Older phones have no :has() to see that.
  const makeRoom = () => {
    middle.classList.toggle("listing-terms", terms.childElementCount > 0);
    terms.classList.toggle("many", terms.childElementCount > MOST_TERMS_APART);
  };
  new MutationObserver(makeRoom).observe(terms, { childList: true });
  for (const text of findAll(".banner, .remark, .deadline, .tally, .terms", middle)) {
    keepFitted(text, middle);
  }
  for (const text of findAll(".who-text")) keepFitted(text);
  for (const text of findAll("#status")) keepFitted(text, middle);
}
