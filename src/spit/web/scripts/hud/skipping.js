// Says that the game is skipping ahead. For a player who listens, a skip waits until all is said.
import { find } from "../dom.js";
import { isListening, whenQuiet } from "../speech/announcer.js";
/** @import { State } from "../session/state.js" */

const sign = find("#skipping");

/** @param {State} state */
function drawSkipping({ near }) {
  sign.classList.toggle("on", Boolean(near.session.live?.isSkipping));
}

/** @param {State} state */
function keepStepWithSpeech({ near: { session } }) {
  if (!isListening()) session.holdSkip(false);
  else if (session.live?.isSkipping) whenQuiet(() => session.holdSkip(!session.live?.isSkipping));
  else if (session.live?.skipsAhead) session.holdSkip(true);
}

export default { draw: drawSkipping, respond: keepStepWithSpeech };
