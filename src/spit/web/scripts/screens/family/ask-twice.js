// A `details` whose button does something that cannot be undone. Opening it is the question.
import { find } from "../../dom.js";
import { guard } from "../../guard.js";

/**
 * Folds it again once it is answered or its dialog closes.
 * @param {HTMLElement} details
 */
export function askTwice(details) {
  const fold = () => details.removeAttribute("open");
  // The dialog grows, which could put the button under the second half of a double tap.
  find("summary", details).addEventListener("click", () => guard(details));
  details.addEventListener("toggle", () => details.scrollIntoView({ block: "nearest" }));
  find("button", details).addEventListener("click", fold);
  details.closest("dialog")?.addEventListener("close", fold);
}
