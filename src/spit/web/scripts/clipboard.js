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
 * Offers text to the share sheet on a touch device, and elsewhere copies it. Closing the sheet
 * counts as shared, since it leaves nothing more to do or say.
 * @param {string} text
 * @returns {Promise<"shared" | "copied" | "failed">}
 */
export async function share(text) {
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    try {
      await navigator.share({ text });
      return "shared";
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return "shared";
    }
  }
  return (await copy(text)) ? "copied" : "failed";
}

for (const button of findAll("[data-copy]")) {
  const source = find(`#${button.dataset.copy}`);
  const field = source instanceof HTMLInputElement ? source : null;
  const label = button.textContent ?? "";
  button.hidden = false;
  field?.addEventListener("focus", () => field.select());
  button.addEventListener("click", async () => {
    const lines = [button.dataset.sentence, field ? field.value : source.textContent];
    const outcome = await share(lines.filter(Boolean).join("\n"));
    if (outcome === "failed") {
      if (field) field.focus();
      else getSelection()?.selectAllChildren(source);
    } else if (outcome === "copied") {
      setText(button, button.dataset.done ?? "");
      setTimeout(() => setText(button, label), 2000);
    }
  });
}
