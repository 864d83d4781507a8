// Sending what the host does, and saying what came of it.
import { find, setText } from "../../dom.js";
import { ask } from "../../http.js";
import { reload } from "../../navigation/browser.js";
import { say } from "../../words.js";
/** @import { Reply } from "../../http.js" */

const WORDED = ["wrong_link", "too_fast", "no_player", "no_such_tournament", "too_long"];

/**
 * @param {string} path under /admin
 * @param {object} [content]
 * @returns {Promise<Reply<any>>}
 */
export async function send(path, content = {}) {
  const reply = await ask(`/admin/${path}`, { method: "POST", body: JSON.stringify(content) });
  if ("code" in reply && reply.code === "not_host") reload();
  return reply;
}

/** @param {string} code */
export function wordsFor(code) {
  return WORDED.includes(code) ? say(`admin.refused.${code}`) : say("admin.failed");
}

/**
 * Has a form do its work once at a time, and show the fault that the work gives, if any.
 * @param {HTMLElement} form
 * @param {() => Promise<string | undefined>} work
 */
export function onSubmit(form, work) {
  const [button, fault] = [find("button:not([type])", form), find(".fault", form)];
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (button.hasAttribute("aria-busy")) return;
    button.setAttribute("aria-busy", "true");
    setText(fault, "");
    setText(fault, (await work()) ?? "");
    button.removeAttribute("aria-busy");
  });
}

/**
 * Calls `handler` for a press of any button that matches, now or later. The second tap of a double
 * one is passed over, since another button may have moved under the finger by then.
 * @param {string} selector
 * @param {(data: DOMStringMap) => void} handler
 */
export function onPress(selector, handler) {
  addEventListener("click", ({ target, detail }) => {
    const button = target instanceof Element && target.closest(selector);
    if (button instanceof HTMLElement && detail < 2) handler(button.dataset);
  });
}
