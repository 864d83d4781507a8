// What a tournament shows around a game: the call to it, the wait for an opponent, and its result.
import { find, findAll, setText } from "../../dom.js";
import { playCue } from "../../hud/sound.js";
import { callInTitle } from "../../title.js";
import { showDialogs } from "../../navigation/showing.js";
import { reasonFor } from "../../session/outcomes.js";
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
  if (!game) return;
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
  const isOff = outcome?.called_off === "cancelled";
  const isWon = result.winner === game.seat && !game.isWatching;
  const verdict = game.isWatching
    ? say("over.winner", { name: nameOf(result.winner) })
    : say(isWon ? "over.won" : "over.lost");
  const seat = game.isWatching ? null : game.seat;
  const why = reasonFor({ ...result, called_off: null }, seat, (each) => nameAtSeat(state, each));
  find("#over-panel").classList.toggle("won", isWon && !isOff);
  setText(find("#over-title"), isOff ? say("over.off") : verdict);
  setText(find("#over-detail"), isOff ? say(whyCalledOff(entry)) : why);
  const isCounted = isOwn && entry.row && !entry.row.game;
  const isChampion = entry.standings?.stage === "over" && entry.row?.place === 1 && entry.row.wins;
  const news = isChampion ? say("tournament.you.won") : placeInWords(entry);
  setText(find("#over-news"), isCounted ? news : "");
}

/** @param {Entry} entry */
function whyCalledOff({ you, standings }) {
  if (you?.is_removed) return "tournament.you.removed";
  return standings?.stage === "over" ? "tournament.refused.over" : "tournament.called_off";
}

/**
 * @param {Entry} entry
 * @returns {Feature}
 */
export default (entry) => ({
  draw: (state) => drawAroundGame(state, entry),
  respond: () => callToGame(entry),
});
