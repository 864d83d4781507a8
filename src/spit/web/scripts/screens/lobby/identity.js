// The player's own name and face, where they sit down, and the dialog that changes them.
import { find, findAll, onAction, setAttribute, setText, whenChanged } from "../../dom.js";
import { FACES } from "../../hud/nameplates.js";
import { ask } from "../../http.js";
import { identityOf, panelOf } from "../../session/queries.js";
import { say } from "../../words.js";
/** @import { State } from "../../session/state.js" */

/** The message for each refusal. Any other means that the name did not get through. */
const PROBLEMS = /** @type {Record<string, string>} */ ({
  too_long: "profile.too_long",
  is_label: "profile.is_label",
  barred: "notice.barred",
  too_fast: "notice.too_fast.text",
});

/** @param {State} state */
function listenToIdentity(state) {
  const dialog = /** @type {HTMLDialogElement | null} */ (document.querySelector("#rename"));
  if (!dialog) return;
  const form = /** @type {HTMLFormElement} */ (find(".sheet-body", dialog));
  const fields = /** @type {HTMLTemplateElement} */ (find("template", form));
  /** @param {string} name */
  const field = (name) => /** @type {{value: string}} */ (form.elements.namedItem(name));
  onAction("rename", () => {
    const me = identityOf(state);
    fields.replaceWith(fields.content);
    field("name").value = me?.name ?? "";
    field("face").value = me?.face ?? "person";
    setText(find("#my-name-refusal"), "");
    dialog.showModal();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const body = JSON.stringify({ name: field("name").value, face: field("face").value });
    const reply = await ask("/api/me", { method: "POST", body });
    if ("code" in reply) {
      return setText(find("#my-name-refusal"), say(PROBLEMS[reply.code] ?? "notice.unreachable"));
    }
    if (state.device.overview) state.device.overview.me = reply.answer;
    dialog.close();
    state.changed();
  });
}

const drawIdentity = whenChanged(
  (state) => [state.near.session.company, state.device.overview?.me, panelOf(state)],
  (state) => {
    const me = identityOf(state);
    for (const button of findAll('[data-action="rename"]')) {
      button.classList.toggle("unknown", !me);
      if (!me || !button.closest(`#${panelOf(state)}-panel`)) continue;
      setText(find("bdi", button), me.name);
      setAttribute(find(".face use", button), "href", `${FACES}#${me.face}`);
    }
  },
);

export default { listen: listenToIdentity, draw: drawIdentity };
