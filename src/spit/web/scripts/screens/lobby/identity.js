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
  is_struck: "profile.is_struck",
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
    drawNickname(state);
    dialog.showModal();
    if (!nicknameOf(state)) state.device.catchUp();
  });
  /**
   * Says whether the server took it.
   * @param {{name?: string, new_nickname?: true}} choice
   */
  async function save(choice) {
    const body = JSON.stringify({ ...choice, face: field("face").value });
    const reply = await ask("/api/me", { method: "POST", body });
    const problem = "code" in reply ? say(PROBLEMS[reply.code] ?? "notice.unreachable") : "";
    setText(find("#my-name-refusal"), problem);
    if ("code" in reply) return false;
    if (field("name").value === nicknameOf(state)) field("name").value = reply.answer.nickname;
    if (state.device.overview) state.device.overview.me = reply.answer;
    state.changed();
    return true;
  }
  find("#my-name-renewal").addEventListener("submit", (event) => {
    event.preventDefault();
    save({ new_nickname: true });
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (await save({ name: field("name").value })) dialog.close();
  });
}

/** @param {State} state */
function nicknameOf({ device, invitation }) {
  return device.overview?.me?.nickname ?? invitation?.nickname.name ?? "";
}

/** @param {State} state */
function drawNickname(state) {
  for (const shown of findAll("#my-name-nickname")) setText(shown, nicknameOf(state));
}

const drawIdentity = whenChanged(
  (state) => [state.near.session.company, state.device.overview?.me, panelOf(state)],
  (state) => {
    const me = identityOf(state);
    drawNickname(state);
    for (const button of findAll('[data-action="rename"]')) {
      button.classList.toggle("unknown", !me);
      if (!me || !button.closest(`#${panelOf(state)}-panel`)) continue;
      const forStrangers = state.search && state.device.overview?.me?.nickname;
      setText(find("bdi", button), forStrangers || me.name);
      setAttribute(find(".face use", button), "href", `${FACES}#${me.face}`);
    }
  },
);

export default { listen: listenToIdentity, draw: drawIdentity };
