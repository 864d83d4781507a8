// Whether the opponent has gone from a result. They may yet come back, as from the replay.
import { whenChanged } from "../../dom.js";
/** @import { State } from "../../session/state.js" */

/** An absence that is shorter than this may be a reload, and is not shown. */
const GRACE_MS = 5000;

let isLongAway = false;
let timer = 0;

/**
 * Whether there can be no rematch.
 * @param {State} state
 */
export function hasParted(state) {
  return hasOpponentGone(state) || state.near.session.company?.bond === "blocked";
}

/** @param {State} state */
export function hasOpponentGone(state) {
  const opponent = opponentAtResult(state);
  return opponent === null || Boolean(opponent?.has_left) || isLongAway;
}

export const timeAbsence = whenChanged(
  (state) => [opponentAtResult(state)?.present],
  (state) => {
    clearTimeout(timer);
    isLongAway = false;
    if (opponentAtResult(state)?.present !== false) return;
    timer = setTimeout(() => {
      isLongAway = true;
      state.changed();
    }, GRACE_MS);
  },
);

/**
 * It is null if their seat is empty, and undefined anywhere but at a result with a person.
 * @param {State} state
 */
function opponentAtResult({ near }) {
  const { game, company } = near.session;
  return game?.phase === "over" && !game.isWatching ? company?.people[1 - game.seat] : undefined;
}
