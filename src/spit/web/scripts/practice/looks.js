// The card backs and tables that the ladder's stars earn.
import { find, findAll } from "../dom.js";
import { changeSettings, settings } from "../settings.js";
/** @import { Bests } from "../device/bests.js" */

const choices = /** @type {HTMLInputElement[]} */ (findAll("[data-stars]"));

export function listenToLooks() {
  for (const choice of choices) {
    choice.addEventListener("change", () => changeSettings({ [choice.name]: choice.value }));
  }
}

/** @param {number} stars */
export function drawLooks(stars) {
  for (const choice of choices) {
    choice.checked = choice.value === settings[choice.name === "back" ? "back" : "felt"];
    choice.disabled = stars < Number(choice.dataset.stars);
  }
}

/** @param {Bests} bests */
export function starsIn({ stars = {} }) {
  return Object.values(stars).reduce((sum, each) => sum + each, 0);
}

/**
 * The name of the look that going from one count of stars to another has earned, or "".
 * @param {number} before
 * @param {number} after
 */
export function looksEarned(before, after) {
  const earned = choices.find(
    ({ dataset }) => before < Number(dataset.stars) && Number(dataset.stars) <= after,
  );
  return earned?.parentElement ? String(find("b", earned.parentElement).textContent) : "";
}
