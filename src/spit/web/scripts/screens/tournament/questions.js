// Asking before something that cannot be undone, and saying why an order was refused.
import { find, setText } from "../../dom.js";
import { guard } from "../../guard.js";
import { say } from "../../words.js";

/** The refusals that have words of their own. Any other order did not get through. */
const EXPLAINED = [
  ...["barred", "is_label", "locked", "no_such_code", "not_organiser", "over", "removed"],
  "is_struck",
  ...["server_full", "started", "too_fast", "too_few", "too_long", "too_many_codes"],
  ...["too_many_tournaments", "tournament_full", "wrong_link", "no_cookies", "not_asking"],
];

const WANTED = ["start", "again", "hand_over", "put_back"];

const dialog = /** @type {HTMLDialogElement} */ (find("#sure"));
const confirm = find('[data-action="sure"]');

/** @param {string | null} code */
export function refusalInWords(code) {
  return code ? say(`tournament.refused.${EXPLAINED.includes(code) ? code : "unreachable"}`) : "";
}

/**
 * @param {string} what names the question, and the button that says yes
 * @param {Record<string, string | number>} values for the blanks
 * @param {() => unknown} act
 * @param {string} [detail] names the text under the question
 */
export function askIfSure(what, values, act, detail = what) {
  setText(find("#sure-title"), say(`tournament.sure.${what}`, values));
  setText(find("#sure-detail"), say(`tournament.sure.${detail}.text`, values));
  setText(confirm, say(`tournament.${what}`));
  // What is lost by it should not be the yellow button's doing.
  const isWanted = WANTED.includes(what);
  confirm.classList.toggle("quiet", !isWanted);
  find("#sure-not").classList.toggle("quiet", isWanted);
  confirm.onclick = act;
  dialog.showModal();
  guard(dialog);
}
