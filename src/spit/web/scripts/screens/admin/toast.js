// The line at the foot of the host's page, which says what has just been done.
import { find, setText } from "../../dom.js";

const STAYS_MS = 12_000;

let timer = 0;

/**
 * @param {string} words
 * @param {() => void} [undo]
 */
export function tell(words, undo) {
  const button = find("#undo");
  setText(find("#told"), words);
  find(".toast").classList.toggle("showing", words !== "");
  button.hidden = !undo;
  button.onclick = undo ?? null;
  find("#told").onclick = () => tell("");
  clearTimeout(timer);
  if (words) timer = setTimeout(() => tell(""), STAYS_MS);
}
