// The screen at the end of a rung, a sprint, a puzzle or a challenge.
import { find, make, onAction, setAttribute, setText } from "../../dom.js";
import { leaveScreen } from "../../navigation/journey.js";
import { replayOf } from "../../session/recap.js";
import { site } from "../../site.js";
/** @import { State } from "../../session/state.js" */

/**
 * @typedef {object} Ending
 * @property {string} title
 * @property {boolean} isGood
 * @property {string} [detail]
 * @property {string} [news]
 * @property {{of: unknown, make: () => Node[]}} [picture] it is made anew when `of` changes
 * @property {[value: string, label: string][]} [figures]
 * @property {string} again the main button's words
 * @property {() => void} press what that button does
 */

const again = find('[data-action="play-again"]');
/** @type {Ending | null} */
let shown = null;

/** @param {State} state */
function listenToResult(state) {
  onAction("play-again", () => shown?.press());
  onAction("leave", () => leaveScreen(state));
}

/**
 * @param {State} state
 * @param {Ending} ending
 */
export function drawResult(state, ending) {
  const { title, isGood, detail = "", news = "", picture, figures = [] } = ending;
  find("#over-panel").classList.toggle("won", isGood);
  setText(find("#over-title"), title);
  setText(find("#over-detail"), detail);
  setText(find("#over-news"), news);
  setText(again, ending.again);
  if (picture?.of !== shown?.picture?.of) {
    find("#over-picture").replaceChildren(...(picture?.make() ?? []));
  }
  find("#figures").hidden = figures.length === 0;
  find("#figures").replaceChildren(
    ...figures.map(([value, label]) =>
      make("span", "", make("b", "", value), " ", make("small", "", label)),
    ),
  );
  const { game } = state.near.session;
  setAttribute(find("#to-replay"), "href", replayOf(state));
  find("#to-replay").hidden = !(site.hasServer && game?.traits.kept && game.update.result?.ms);
  shown = ending;
}

export default { listen: listenToResult };
