// One person's sheet: their name, face and handicap. Each change is kept as it is made.
import { find, findAll, onAction, setAttribute, setText } from "../../dom.js";
import { guard, isTapping } from "../../guard.js";
import { say } from "../../words.js";
import { askTwice } from "./ask-twice.js";
import { memberOf, refusalOf, tidyName, withChanges, withoutMember } from "./family.js";
import { changeFamily, family } from "./kept.js";
/** @import { State } from "../../session/state.js" */
/** @import { Member } from "./family.js" */

const sheet = /** @type {HTMLDialogElement} */ (find("#member"));
const form = /** @type {HTMLFormElement} */ (find("#member-form"));
const [nameField, extraCards, leastGap, takesTurns] = /** @type {HTMLInputElement[]} */ (
  ["#member-name", '[name="member-extra-cards"]', '[name="member-least-gap"]', "#takes-turns"].map(
    (selector) => find(selector, form),
  )
);
const faces = /** @type {HTMLInputElement[]} */ (findAll(".faces input", form));

/** Whose sheet it is. */
let id = "";

/**
 * The name in a field, or else null, and the field then says what is wrong with it.
 * @param {HTMLInputElement} field
 * @param {string} [owner] unless it is for someone new
 */
export function acceptedName(field, owner) {
  const name = tidyName(field.value);
  const refusal = refusalOf(family, name, owner);
  showRefusal(field, refusal);
  return refusal ? null : name;
}

/**
 * @param {HTMLElement} field
 * @param {string | null} refusal
 */
function showRefusal(field, refusal) {
  setAttribute(field, "aria-invalid", refusal && "true");
  setText(find(`#${field.id}-refusal`), refusal ? say(`family.refused.${refusal}`) : "");
}

/** @param {State} state */
function listen(state) {
  /** @param {Partial<Member>} changes */
  function keep(changes) {
    changeFamily((now) => withChanges(now, id, changes));
    state.changed();
  }
  find("#members").addEventListener("click", ({ target }) => {
    const opens = /** @type {Element} */ (target).closest("button")?.dataset.opens;
    const member = memberOf(family, opens?.split(" ")[1]);
    if (member) open(member);
  });
  nameField.addEventListener("change", () => {
    const name = acceptedName(nameField, id);
    if (name) keep({ name });
  });
  for (const face of faces) face.addEventListener("change", () => keep({ face: face.value }));
  extraCards.addEventListener("change", () => keep({ extraCards: Number(extraCards.value) }));
  leastGap.addEventListener("change", () => keep({ leastGapMs: Number(leastGap.value) }));
  takesTurns.addEventListener("change", () => keep({ takesTurns: takesTurns.checked }));
  form.addEventListener("submit", (event) => {
    if (acceptedName(nameField, id)) return;
    event.preventDefault();
    nameField.focus();
  });
  // The row that opened the sheet has been drawn anew, so the browser cannot go back to it.
  sheet.addEventListener("close", () => findAll(`[data-opens="member ${id}"]`)[0]?.focus());
  askTwice(find("#remove-member"));
  onAction("remove-member", () => {
    changeFamily((now) => withoutMember(now, id));
    state.changed();
  });
}

/** @param {Member} member */
function open(member) {
  id = member.id;
  sheet.dataset.name = `member ${id}`;
  nameField.value = member.name;
  showRefusal(nameField, null);
  for (const face of faces) face.checked = face.value === member.face;
  extraCards.value = String(member.extraCards);
  leastGap.value = String(member.leastGapMs);
  takesTurns.checked = member.takesTurns;
  sheet.showModal();
  form.scrollTop = 0;
  if (isTapping()) guard(sheet);
}

/** They may also be removed in another tab. */
function closeIfGone() {
  if (sheet.open && !memberOf(family, id)) sheet.close();
}

export default { listen, respond: closeIfGone };
