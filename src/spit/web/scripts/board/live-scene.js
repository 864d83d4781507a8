// Makes a scene of the game that is being played, from one session or from both on a shared screen.
import { topOf } from "../engine/rules/view.js";
import { isInStep, nameInRound } from "../session/queries.js";
import { sendAhead } from "./board.js";
import { isStill } from "./motion.js";
import { mine, piles } from "./places.js";
import { clearScene, drawScene, playEffects } from "./scene.js";
/** @import { Game } from "../session/game.js" */
/** @import { News, State } from "../session/state.js" */
/** @import { Scene } from "./scene.js" */

/**
 * Sets a card that the player has just moved on its way.
 * @param {State} state
 * @param {News} news
 */
function hurryMove({ near }, { asked, isShown }) {
  const { game } = near.session;
  if (!isShown || !game || game.traits.shared_screen || isStill()) return false;
  if (asked?.type !== "play" && asked?.type !== "move") return false;
  const to = asked.type === "move" ? mine.stacks[asked.to] : piles[Number(asked.pile)];
  return sendAhead(asked.card, mine.stacks[asked.stack], to, topOf(game.stacks[asked.stack]));
}

/** @param {State} state */
function drawLiveScene(state) {
  const { game } = state.near.session;
  if (!game) clearScene();
  else if (isInStep(state)) drawScene(sceneOf(state, game), state.undrawn);
}

/**
 * Plays the effects for the changes that have just been drawn.
 * @param {State} state
 */
function playLiveEffects(state) {
  const { game } = state.near.session;
  const { events, fresh } = state.undrawn;
  if (!game || !isInStep(state) || !(fresh || events.length)) return;
  playEffects(sceneOf(state, game), state.undrawn);
}

/**
 * @param {State} state
 * @param {Game} near
 * @returns {Scene}
 */
function sceneOf(state, near) {
  const far = state.far.session.live;
  const { seat, phase } = near;
  const playedHere = near.isWatching ? [] : near.traits.shared_screen ? [0, 1] : [seat];
  const turnsByItself =
    phase === "race" && !state.near.session.turnsByHand && near.view.rules.drill !== "shedding";
  return {
    view: far ? bothViews(near, far) : near.view,
    phase,
    seat,
    playedHere,
    names: [nameInRound(state, 0), nameInRound(state, 1)],
    taken: state.roundEnd?.taken,
    flips: (owner, stack) =>
      playedHere.includes(owner) &&
      (turnsByItself || Boolean((owner === seat ? near : far)?.isTurning(stack))),
  };
}

/**
 * One view with each player's own side, which shows their hand, and the shown moves of both.
 * @param {Game} near
 * @param {Game} far
 */
function bothViews(near, far) {
  return far.withShownMoves({
    ...near.view,
    sides: [near.view.sides[0], far.update.view.sides[1]],
  });
}

export default { hurry: hurryMove, draw: drawLiveScene, respond: playLiveEffects };
