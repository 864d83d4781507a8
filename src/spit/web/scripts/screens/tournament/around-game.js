// What a tournament shows around a game: the call to it, the wait for an opponent, its result,
// and word of it in the hall.
import { find, findAll, setText } from "../../dom.js";
import { playCue } from "../../hud/sound.js";
import { callInTitle } from "../../title.js";
import { showDialogs } from "../../navigation/showing.js";
import { reasonFor, victorOf, whyInWords } from "../../session/outcomes.js";
import { nameAtSeat } from "../../session/queries.js";
import { isolated, say } from "../../words.js";
import { placeInWords } from "./roll.js";
/** @import { Feature } from "../../session/features.js" */
/** @import { State } from "../../session/state.js" */
/** @import { Entry } from "./entry.js" */

let calledTo = "";

/**
 * Sounds and buzzes when a game is ready, and closes whatever would cover it.
 * @param {Entry} entry
 */
function callToGame({ ticket }) {
  if (ticket && ticket.game !== calledTo) {
    calledTo = ticket.game;
    playCue("call");
    showDialogs([]);
  }
  callInTitle(ticket && document.hidden ? say("online.call.ready") : "");
}

/**
 * @param {State} state
 * @param {Entry} entry
 */
function drawAroundGame(state, entry) {
  const { game, company, outcome } = state.near.session;
  const isOwn = Boolean(game?.traits.in_tournament && !game.isWatching);
  find("#to-hall").hidden = !game || isOwn || game.phase === "over" || entry.isProjector;
  find("#give-up-item").hidden = !isOwn || game?.phase === "over";
  if (!game) return setText(find("#last-game"), lastGameInWords(entry));
  setText(
    find("#to-hall"),
    say(game.isWatching ? "tournament.standings" : "tournament.end_warm_up"),
  );
  /** @param {number} seat */
  const nameOf = (seat) => isolated(nameAtSeat(state, seat));
  const absent = company?.people.findIndex((each) => !each?.present) ?? -1;
  const waiting =
    absent < 0 ? say("online.away") : say("online.waiting_for", { name: nameOf(absent) });
  setText(find("#away-title"), waiting);
  for (const button of findAll('[data-action="walk-away"]')) button.hidden = !isOwn;

  const { result } = game.update;
  if (!result) return;
  const victor = victorOf(outcome, result);
  const seat = game.isWatching ? null : game.seat;
  const isWon = victor !== null && victor === seat;
  const verdict = game.isWatching
    ? say("over.winner", { name: nameOf(victor ?? 0) })
    : say(isWon ? "over.won" : "over.lost");
  const ending = outcome ?? { ...result, called_off: null };
  const why = reasonFor(ending, seat, (each) => nameAtSeat(state, each));
  find("#over-panel").classList.toggle("won", isWon);
  setText(find("#over-title"), victor === null ? say("over.off") : verdict);
  setText(find("#over-detail"), why);
  setText(find("#over-news"), isOwn ? newsAfterGame(entry, victor !== null) : "");
}

/**
 * Where the player now stands, once the tournament has counted their game.
 * @param {Entry} entry
 * @param {boolean} isScored
 */
function newsAfterGame(entry, isScored) {
  const { row, standings, you } = entry;
  if (!row || row.game) return "";
  if (standings?.winner === row.number) return say("tournament.you.won");
  const isResting = you?.is_resting && standings?.stage !== "over";
  if (isResting) return say("tournament.you.resting");
  return isScored ? placeInWords(entry) : "";
}

/**
 * What became of the player's last game, for one who did not see it end, or had none to play.
 * @param {Entry} entry
 */
function lastGameInWords({ you, row, standings }) {
  if (!row || !you?.last) return "";
  const { verdict, why, opponent } = you.last;
  const name = standings?.players.find(({ number }) => number === opponent)?.name;
  const loser = /** @type {const} */ ({ won: "they", lost: "you", void: "both" })[verdict];
  const reason = why ? whyInWords(why, loser, name ?? say("why.opponent")) : "";
  return `${say(`last_game.${verdict}`)} ${reason}`;
}

/**
 * @param {Entry} entry
 * @returns {Feature}
 */
export default (entry) => ({
  draw: (state) => drawAroundGame(state, entry),
  respond: () => callToGame(entry),
});
