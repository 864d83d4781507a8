// The screen at the end of a sprint, a puzzle, a rush or a challenge.
import { find, make, onAction, setAttribute, setText } from "../../dom.js";
import { leaveScreen } from "../../navigation/journey.js";
import { replayOf } from "../../session/recap.js";
import { sharePictureFrom } from "../../share-picture.js";
import { site } from "../../site.js";
import { say } from "../../words.js";
/** @import { State } from "../../session/state.js" */
/** @import { Picture } from "../../share-picture.js" */

/**
 * @typedef {object} Ending
 * @property {"score" | "puzzle" | "challenge"} kind how it is laid out
 * @property {string} title
 * @property {boolean} isGood
 * @property {string} [detail]
 * @property {string} [news]
 * @property {{of: unknown, make: () => Node[]}} [picture] it is made anew when `of` changes
 * @property {Picture} [share] what the player can send to a friend
 * @property {string} again the main button's words
 * @property {() => void} press what that button does
 */

/** @type {Ending | null} */
let shown = null;

/** @param {State} state */
function listenToResult(state) {
  onAction("play-again", () => shown?.press());
  onAction("leave", () => leaveScreen(state));
  onAction("share-score", () => {
    if (shown?.share) sharePictureFrom(find("#share-label"), shown.share, say("copy.done"));
  });
}

/**
 * @param {State} state
 * @param {Ending} ending
 */
export function drawResult(state, ending) {
  const { kind, title, isGood, detail = "", news = "", picture } = ending;
  document.body.dataset.ending = kind;
  document.body.classList.toggle("ends-well", isGood);
  find("#over-panel").classList.toggle("won", isGood);
  if (title !== shown?.title) {
    // A score's number is set apart, to be drawn large.
    const parts = kind === "score" ? title.split(/(\d+)/) : [title];
    find("#over-title").replaceChildren(
      ...parts.map((part, at) => (at % 2 ? make("b", "", part) : part)),
    );
  }
  setText(find("#over-detail"), detail);
  setText(find("#over-news"), news);
  setText(find("#again-label"), ending.again);
  if (picture?.of !== shown?.picture?.of) {
    find("#over-picture").replaceChildren(...(picture?.make() ?? []));
  }
  find('[data-action="share-score"]').hidden = !ending.share;
  const { game } = state.near.session;
  setAttribute(find("#to-replay"), "href", replayOf(state));
  find("#to-replay").hidden = !(site.hasServer && game?.traits.kept && game.update.result?.ms);
  shown = ending;
}

export default { listen: listenToResult };
