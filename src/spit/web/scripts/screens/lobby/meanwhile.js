// The game against their rival that is offered to someone who waits for a person.
import { find, findAll, onAction, setText, whenChanged } from "../../dom.js";
import { rivalName, showRival } from "../../rivals.js";
import { playComputer } from "../../session/actions.js";
import { levelOf, panelOf } from "../../session/queries.js";
import { putSearchAside } from "../../session/search.js";
import { say } from "../../words.js";
/** @import { State } from "../../session/state.js" */

/** @param {State} state */
function listen(state) {
  onAction("play-meanwhile", () => {
    putSearchAside(state);
    playComputer(state);
  });
}

const draw = whenChanged(
  (state) => [panelOf(state), levelOf(state)],
  (state) => {
    document.body.classList.toggle("in-lobby", findAll(".lobby:not([hidden])").length > 0);
    for (const button of findAll(`#${panelOf(state)}-panel .meanwhile`)) {
      showRival(find(".face", button), levelOf(state));
      if (!state.search) continue;
      setText(find("b", button), say("seek.play_rival", { name: rivalName(levelOf(state)) }));
    }
  },
);

export default { listen, draw };
