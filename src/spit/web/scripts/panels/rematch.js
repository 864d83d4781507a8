// The main button on the result of a game between people.
import { leftOf } from "../feedback/waits.js";
import { startSearch } from "../game/search.js";
import { say } from "../words.js";
/** @import { Game } from "../game/game.js" */
/** @import { State } from "../game/state.js" */

/** A second press within this time is a double tap, and takes nothing back. */
const DOUBLE_TAP_MS = 800;

let offeredAt = -Infinity;

/**
 * What the button says and does now. It has no action if there is nobody left to play.
 * @param {State} state
 * @param {Game} game
 * @returns {{label: string, press?: () => void}}
 */
export function nextWithPeople(state, game) {
  const { session } = state.near;
  const { company, outcome, offerUntil, companyAt } = session;
  const other = company?.people[1 - game.seat];
  const hasGone = company !== null && (!other || other.has_left);
  function offer() {
    offeredAt = performance.now();
    session.offerRematch();
  }
  if (offerUntil > Date.now() && !hasGone) {
    const seconds = Math.ceil((offerUntil - Date.now()) / 1000);
    const press = () => performance.now() - offeredAt > DOUBLE_TAP_MS && session.withdrawOffer();
    return { label: say("over.offered", { seconds }), press };
  }
  const seconds = Math.ceil(leftOf(other?.offer_ms ?? 0, companyAt) / 1000);
  if (seconds) return { label: say("over.accept", { seconds }), press: offer };
  if (game.traits.rated && (hasGone || outcome?.called_off)) {
    return { label: say("over.find_another"), press: () => startSearch(state, !game.setup.rounds) };
  }
  return hasGone
    ? { label: say("over.they_have_gone") }
    : { label: say("over.rematch"), press: offer };
}
