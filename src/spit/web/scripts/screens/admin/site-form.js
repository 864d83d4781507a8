// The form for the site's name, its notice and its links.
import { find, findAll, setAttribute, setText } from "../../dom.js";
import { forgetTyped } from "../../navigation/any-page.js";
import { say } from "../../words.js";
import { onSubmit, send, wordsFor } from "./sending.js";
import { tell } from "./toast.js";

export function listenToSiteForm() {
  const form = find("#site");
  const fields = /** @type {HTMLInputElement[]} */ (findAll(".field", form));
  onSubmit(form, async () => {
    tell("");
    // Only what was changed here is sent, since another device may have changed the rest.
    const changed = fields.filter((it) => it.value !== it.defaultValue);
    const sent = Object.fromEntries(changed.map((it) => [it.name, it.value]));
    const reply = await send("site", sent);
    // The detail of a refusal names the field that is at fault.
    const faulty = fields.find(({ name }) => "code" in reply && name === reply.detail);
    for (const field of fields) {
      setAttribute(field, "aria-invalid", field === faulty ? "true" : null);
    }
    faulty?.focus();
    if ("code" in reply) return faulty ? say(`refusal.${reply.code}`) : wordsFor(reply.code);
    for (const field of fields) {
      const isTypedSince = field.value !== (sent[field.name] ?? field.defaultValue);
      field.defaultValue = reply.answer[field.name];
      if (isTypedSince) continue;
      field.value = field.defaultValue;
      forgetTyped(field);
    }
    setText(find("#site-title"), reply.answer.name || say("site.name"));
    tell(say("admin.did.save"));
  });
}
