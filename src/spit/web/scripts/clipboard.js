// Copying and sharing. Importing this also brings the page's `data-copy` buttons to life.
import { find, findAll, make, setText } from "./dom.js";

/**
 * Puts text on the clipboard, and says whether that worked.
 * @param {string} text
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Over plain HTTP there is no navigator.clipboard, but a selection can still be copied.
    const field = /** @type {HTMLTextAreaElement} */ (make("textarea", "unseen", text));
    const focused = document.activeElement;
    document.body.append(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    if (focused instanceof HTMLElement) focused.focus();
    return copied;
  }
}

for (const button of findAll("[data-copy]")) {
  const field = /** @type {HTMLInputElement} */ (find(`#${button.dataset.copy}`));
  const label = button.textContent ?? "";
  button.hidden = false;
  field.addEventListener("focus", () => field.select());
  button.addEventListener("click", async () => {
    if (navigator.share && matchMedia("(pointer: coarse)").matches) {
      return navigator.share({ text: field.value }).catch(() => {});
    }
    if (!(await copy(field.value))) return field.focus();
    setText(button, button.dataset.done ?? "");
    setTimeout(() => setText(button, label), 2000);
  });
}
