// The part of the result that arrives later: the new level or rating, and the coach's links.
import { find, make, setText } from "../dom.js";
import { whenChanged } from "../game/memo.js";
/** @import { Summary } from "../game/requests.js" */
/** @import { State } from "../game/state.js" */

export const drawSummary = whenChanged(
  (state) => [summaryOf(state)],
  (state) => {
    const { news = "", links = [] } = summaryOf(state) ?? {};
    setText(find("#over-news"), news);
    find("#moments").replaceChildren(...links.map(makeRow));
  },
);

/**
 * The summary of the game on the table, once it has arrived.
 * @param {State} state
 */
function summaryOf({ summarised, near }) {
  return summarised && summarised.game === near.session.ticket?.game ? summarised.summary : null;
}

/** @param {Summary["links"][number]} link */
function makeRow({ label, text, url }) {
  const link = make("a", "", ...(label ? [make("small", "", label)] : []), text);
  link.setAttribute("href", url);
  return make("li", "", link);
}
