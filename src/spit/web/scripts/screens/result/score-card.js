// The two players on the result, with the cards that each has left.
import { find, setText } from "../../dom.js";
import { cardsHeld, cardsToShed } from "../../engine/rules/view.js";
import { pull } from "../../hud/lead.js";
import { showFace } from "../../hud/nameplates.js";
import { nameAtSeat } from "../../session/queries.js";
import { say } from "../../words.js";
/** @import { State } from "../../session/state.js" */

/** @param {State} state */
function drawScoreCard(state) {
  const { game } = state.near.session;
  const reason = game?.update.result?.reason;
  if (!game || !reason) return;
  const { seat, view, traits, setup } = game;
  // In a game that was given up, the cards did not decide.
  const wasPlayedOut = reason === "cards" || reason === "rounds";
  const left = [0, 1].map((each) => (traits.one_round ? cardsToShed : cardsHeld)(view, each));
  for (const each of [0, 1]) {
    const side = find(each === seat ? "#score-mine" : "#score-theirs");
    const hasLevel =
      each !== seat && !(traits.between_people || traits.shared_screen || traits.scripted);
    const level = say("level.numbered", { level: Math.round(setup.level) });
    showFace(find(".face", side), state, each);
    setText(find("bdi", side), hasLevel ? level : nameAtSeat(state, each));
    setText(find("b", side), wasPlayedOut ? say("table.left", { count: left[each] }) : "");
  }
  find("#score-tug").hidden = !wasPlayedOut;
  pull(find("#score-tug"), left[seat], left[1 - seat]);
}

export default { draw: drawScoreCard };
