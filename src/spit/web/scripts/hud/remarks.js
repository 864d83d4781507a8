// A few words beside the piles that fade by themselves.
import { find, setText } from "../dom.js";
import { say } from "../words.js";
/** @import { News, State } from "../session/state.js" */

const REMARK_MS = 1400;

const remark = find("#remark");
const middle = find(".middle");
/** @type {Animation | undefined} */
let fading;

/**
 * While a remark shows, any text that shares its place gives way.
 * @param {string} text
 */
export function showRemark(text, ms = REMARK_MS) {
  setText(remark, text);
  fading?.cancel();
  fading = remark.animate({ opacity: [1, 1, 1, 0] }, ms);
  middle.classList.add("remarking");
  fading.onfinish = () => middle.classList.remove("remarking");
}

/**
 * Remarks on a wrong tap, a lost race or a reshuffle.
 * @param {State} state
 * @param {News} news
 */
function remarkOn({ near }, { player, refused, events }) {
  const wasReshuffled = events?.some((event) => event.type === "reshuffled");
  if (wasReshuffled && player === near) showRemark(say("table.reshuffled"));
  if (!refused) return;
  if (refused.slowed_ms) showRemark(say("table.wrong"));
  if (refused.late_ms !== null) showRemark(say("table.late", { ms: Math.max(refused.late_ms, 1) }));
}

export default { respond: remarkOn };
