// Copying and sharing. Importing this also brings the page's `data-copy` buttons to life.
import { find, findAll, make, setText } from "./dom.js";

const COPIED_MS = 2000;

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
    // All that lies outside an open dialog is inert, and cannot be selected.
    (focused?.closest("dialog") ?? document.body).append(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    if (focused instanceof HTMLElement) focused.focus();
    return copied;
  }
}

/**
 * Offers text to the share sheet on a touch device, and says whether that worked. Closing the sheet
 * counts as shared, since it leaves nothing more to do or say.
 * @param {string} text
 */
async function offerToSheet(text) {
  if (!navigator.share || !matchMedia("(pointer: coarse)").matches) return false;
  try {
    await navigator.share({ text });
    return true;
  } catch (error) {
    return error instanceof DOMException && error.name === "AbortError";
  }
}

/**
 * Shares text from a button. If it was copied, the button says so and is "copied" for a moment.
 * @param {HTMLElement} button
 * @param {string} text
 * @param {string} done the button's words meanwhile
 * @returns {Promise<boolean>} whether it worked
 */
export async function shareFrom(button, text, done) {
  if (await offerToSheet(text)) return true;
  if (!(await copy(text))) return false;
  if (button.classList.contains("copied")) return true;
  const label = button.textContent ?? "";
  button.classList.add("copied");
  setText(button, done);
  setTimeout(() => {
    button.classList.remove("copied");
    setText(button, label);
  }, COPIED_MS);
  return true;
}

for (const button of findAll("[data-copy]")) {
  const source = find(`#${button.dataset.copy}`);
  const field = source instanceof HTMLInputElement ? source : null;
  button.hidden = false;
  field?.addEventListener("focus", () => field.select());
  button.addEventListener("click", async () => {
    const lines = [button.dataset.sentence, field ? field.value : source.textContent];
    const text = lines.filter(Boolean).join("\n");
    if (await shareFrom(button, text, button.dataset.done ?? "")) return;
    if (field) field.focus();
    else getSelection()?.selectAllChildren(source);
  });
}
