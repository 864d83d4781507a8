// The game against their rival that is offered to someone who waits for a person.
import { find, findAll, onAction, setText, whenChanged } from "../../dom.js";
import { showRival } from "../../rivals.js";
import { playComputer } from "../../session/actions.js";
import { levelOf, panelOf } from "../../session/queries.js";
import { say } from "../../words.js";
/** @import { State } from "../../session/state.js" */

/** @param {State} state */
function listen(state) {
  onAction("play-meanwhile", () => playComputer(state));
}

const draw = whenChanged(
  (state) => [panelOf(state), levelOf(state)],
  (state) => {
    document.body.classList.toggle("in-lobby", findAll(".lobby:not([hidden])").length > 0);
    for (const button of findAll(`#${panelOf(state)}-panel .meanwhile`)) {
      showRival(find(".face", button), levelOf(state));
      setText(find("small", button), say("lobby.we_will_call"));
    }
  },
);

export default { listen, draw };
