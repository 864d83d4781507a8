// Calls a player who has been waiting, and may have looked away.
import { say } from "../words.js";
import { playCue } from "./sound.js";
/** @import { State } from "../session/state.js" */

let lastCall = "";
/** The page's own title, while a call has taken its place. */
let usualTitle = "";

/**
 * Sounds and buzzes when someone comes to play. A hidden tab also says so in its title.
 * @param {State} state
 */
function callPlayer(state) {
  const reason = reasonToCall(state);
  const call = reason && `${reason} ${state.near.session.ticket?.game}`;
  if (call && call !== lastCall) playCue("call");
  lastCall = call;
  if (reason && document.hidden) {
    usualTitle ||= document.title;
    document.title = say(`online.call.${reason}`);
  } else if (usualTitle) [document.title, usualTitle] = [usualTitle, ""];
}

/** @param {State} state */
function reasonToCall({ near: { session } }) {
  const { game, company } = session;
  if (!game || game.isWatching || !company) return "";
  const [me, other] = [company.people[game.seat], company.people[1 - game.seat]];
  if (game.phase === "over") return other?.wants_rematch ? "rematch" : "";
  return (other?.present || !game.traits.invited) && !me?.has_played ? "ready" : "";
}

export default { respond: callPlayer };
