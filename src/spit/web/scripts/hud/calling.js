// Calls a player who has been waiting, and may have looked away.
import { say } from "../words.js";
import { playCue } from "./sound.js";
import { callInTitle } from "../title.js";
/** @import { State } from "../session/state.js" */

let lastCall = "";

/**
 * Sounds and buzzes when someone comes to play. A hidden tab also says so in its title.
 * @param {State} state
 */
function callPlayer(state) {
  const reason = reasonToCall(state);
  const call = reason && `${reason} ${state.near.session.ticket?.game}`;
  if (call && call !== lastCall) playCue("call");
  lastCall = call;
  callInTitle(reason && document.hidden ? say(`online.call.${reason}`) : "");
}

/** @param {State} state */
function reasonToCall({ near: { session } }) {
  const { game, company } = session;
  if (!game || game.isWatching || !company || company.bond === "blocked") return "";
  const [me, other] = [company.people[game.seat], company.people[1 - game.seat]];
  if (game.phase === "over") return other?.wants_rematch ? "rematch" : "";
  return (other?.present || !game.traits.invited) && !me?.has_played ? "ready" : "";
}

export default { respond: callPlayer };
