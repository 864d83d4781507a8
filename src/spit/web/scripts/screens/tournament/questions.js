// Asking before something that cannot be undone, and saying why an order was refused.
import { find, setText } from "../../dom.js";
import { guard } from "../../guard.js";
import { say } from "../../words.js";

/** The refusals that have words of their own. Any other order did not get through. */
const EXPLAINED = [
  ...["barred", "is_label", "locked", "no_such_code", "not_organiser", "over", "removed"],
  ...["server_full", "started", "too_fast", "too_few", "too_long", "too_many_codes"],
  ...["too_many_tournaments", "tournament_full", "wrong_link", "no_cookies"],
];

const dialog = /** @type {HTMLDialogElement} */ (find("#sure"));
const confirm = find('[data-action="sure"]');

/** @param {string | null} code */
export function refusalInWords(code) {
  return code ? say(`tournament.refused.${EXPLAINED.includes(code) ? code : "unreachable"}`) : "";
}

/**
 * @param {"leave" | "end" | "remove"} what
 * @param {Record<string, string>} values for the question's blanks
 * @param {() => unknown} act
 */
export function askIfSure(what, values, act) {
  setText(find("#sure-title"), say(`tournament.sure.${what}`, values));
  setText(find("#sure-detail"), say(`tournament.sure.${what}.text`));
  setText(confirm, say(`tournament.${what}`));
  confirm.onclick = act;
  dialog.showModal();
  guard(dialog);
}
