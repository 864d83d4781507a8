// Copying and sharing. Plain HTTP has no clipboard and no share sheet, so there is an old way too.
import { find, findAll, make, setText } from "./dom.js";

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const [field, focused] = [
      /** @type {HTMLTextAreaElement} */ (make("textarea", "unseen", text)),
      document.activeElement,
    ];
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
    if (navigator.share && matchMedia("(pointer: coarse)").matches)
      return navigator.share({ text: field.value }).catch(() => {});
    if (!(await copy(field.value))) return field.focus();
    setText(button, button.dataset.done ?? "");
    setTimeout(() => setText(button, label), 2000);
  });
}
