// The dialog in which the host makes a new key for a tournament, to pass on to its organiser.
import "../../clipboard.js";
import { find, setText } from "../../dom.js";
import { isolated, say } from "../../words.js";
import { onPress, onSubmit, send, wordsFor } from "./sending.js";
/** @import { OrganiserKey } from "../../protocol.js" */

export function listenForGivingBack() {
  const dialog = /** @type {HTMLDialogElement} */ (find("#give"));
  let about = "";
  onPress("[data-gives]", ({ gives = "", name = "" }) => {
    about = gives;
    setText(find("h2", dialog), say("admin.give.title", { name: isolated(name) }));
    setText(find(".fault", dialog), "");
    show(null);
    dialog.showModal();
  });
  find('[data-action="close"]', dialog).addEventListener("click", () => dialog.close());
  onSubmit(find("form", dialog), async () => {
    // Enter in the link's field must not replace the key that is showing.
    if (!find("#given").hidden) return;
    const asked = about;
    const reply = await send(`${asked}/key`);
    if ("code" in reply) return wordsFor(reply.code);
    if (asked === about) show(reply.answer);
  });
}

/** @param {OrganiserKey | null} made */
function show(made) {
  const link = /** @type {HTMLInputElement} */ (find("#organiser-link"));
  link.value = made?.link ?? "";
  setText(find("#given .key"), made?.key ?? "");
  find("#given").hidden = !made;
  find("#give-text").hidden = find("#give .main").hidden = Boolean(made);
  if (made) link.focus();
}
