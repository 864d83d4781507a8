// Keeps each text on and under the board within its place, at any size and in any language.
import { find, findAll } from "../dom.js";
import { keepFitted } from "./fit-text.js";

/** More house rules than this run together as one text. */
const MOST_TERMS_APART = 4;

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
  for (const text of findAll(".who-text, .take")) keepFitted(text);
  for (const text of findAll("#status")) keepFitted(text, middle);
}
