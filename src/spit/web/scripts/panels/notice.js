// The panel that explains a trouble, such as a lost connection.
import { find, onAction, setText } from "../dom.js";
import { announce } from "../feedback/announcer.js";
import { dismissNotice } from "../game/actions.js";
import { panelOf } from "../game/queries.js";
import { canRejoinAfter } from "../game/troubles.js";
import { say } from "../words.js";
/** @import { State } from "../game/state.js" */

const button = find('[data-action="acknowledge"]');

/** @param {State} state */
export function listenToNotice(state) {
  onAction("acknowledge", () => dismissNotice(state));
}

/** @param {State} state */
export function drawNotice(state) {
  if (panelOf(state) !== "notice") return;
  const { trouble } = state.near.session;
  const { title, detail } = wordsOf(state);
  setText(find("#notice-title"), title);
  setText(find("#notice-detail"), detail);
  // These two troubles pass by themselves.
  button.hidden = trouble === "lost" || trouble === "saving";
  setText(button, say(canRejoinAfter(trouble) ? "notice.play_here" : "notice.back"));
}

/** @param {State} state */
export function announceNotice(state) {
  const { title, detail } = wordsOf(state);
  announce("phase", `${title}. ${detail}`);
}

/** @param {State} state */
function wordsOf({ near }) {
  const { game, trouble } = near.session;
  const isLostToPeople = trouble === "lost" && game?.traits.between_people;
  return {
    title: say(`notice.${trouble}`),
    detail: say(isLostToPeople ? "notice.lost.people" : `notice.${trouble}.text`),
  };
}
