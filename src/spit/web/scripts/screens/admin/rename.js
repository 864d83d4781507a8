// The dialog in which the host gives a player another name.
import { find, setText } from "../../dom.js";
import { isolated, say } from "../../words.js";
import { renewLists } from "./parts.js";
import { onPress, onSubmit, send, wordsFor } from "./sending.js";
import { tell } from "./toast.js";

export function listenForRenames() {
  const dialog = /** @type {HTMLDialogElement} */ (find("#rename"));
  const field = /** @type {HTMLInputElement} */ (find("#new-name"));
  let about = "";
  onPress("[data-renames]", ({ renames = "", name = "", nickname = "" }) => {
    about = renames;
    setText(find("h2", dialog), say("admin.rename.title", { name: isolated(name) }));
    setText(find(".fault", dialog), "");
    Object.assign(field, { value: "", placeholder: nickname });
    dialog.showModal();
  });
  find('[data-action="close"]', dialog).addEventListener("click", () => dialog.close());
  onSubmit(find("form", dialog), async () => {
    const reply = await send(`${about}/rename`, { name: field.value });
    if ("code" in reply) return wordsFor(reply.code);
    dialog.close();
    await renewLists();
    tell(say("admin.did.rename", { name: isolated(field.value.trim() || field.placeholder) }));
  });
}
