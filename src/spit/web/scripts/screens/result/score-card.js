// The two players on the result: their faces, the rival's word, and the cards that each has left.
import { find, findAll, setText } from "../../dom.js";
import { cardsHeld, cardsToShed } from "../../engine/rules/view.js";
import { pull } from "../../hud/lead.js";
import { showFace } from "../../hud/nameplates.js";
import { lineOf } from "../../rivals.js";
import { victorOf } from "../../session/outcomes.js";
import { isComputer, nameAtSeat } from "../../session/queries.js";
import { say } from "../../words.js";
/** @import { Result } from "../../protocol.js" */
/** @import { Game } from "../../session/game.js" */
/** @import { State } from "../../session/state.js" */

const sitters = findAll(".sitter");
const captions = findAll(".score-card > :not(.tug)");
const tug = find("#score-tug");

/** @param {State} state */
function drawScoreCard(state) {
  const { game, outcome } = state.near.session;
  const result = game?.update.result;
  if (!game || !result) return;
  const left = cardsLeft(game);
  // A player's own win gives its margin in words.
  const isCounted = wasPlayedOut(result) && (result.winner !== game.seat || isNeutral(game));
  [game.seat, 1 - game.seat].forEach((seat, at) => {
    const [face, caption] = [find(".face", sitters[at]), captions[at]];
    const hasWon = seat === victorOf(outcome, result);
    showFace(face, state, seat);
    face.classList.toggle("blank", face.querySelector('[href="#face-person"]') !== null);
    face.classList.toggle("beaten", !hasWon);
    sitters[at].classList.toggle("crowned", hasWon && (at === 0 || isNeutral(game)));
    setText(find("bdi", caption), nameAtSeat(state, seat));
    setText(find("small", caption), isComputer(game, seat) ? markOf(game.level) : "");
    setText(find("b", caption), isCounted ? say("summary.held", { count: left[seat] }) : "");
  });
  setText(find("#over-says"), isComputer(game, 1 - game.seat) ? lastWord(game, result) : "");
  tug.hidden = !isCounted;
  pull(tug, left[game.seat], left[1 - game.seat]);
}

/**
 * @param {Game} game
 * @param {Result} result
 */
function lastWord({ level, seat }, { winner, ms }) {
  const line = lineOf(level, ms / 1000);
  return say(winner === seat ? `says.game_lost.${line}` : `says.game_won.${line}`);
}

/**
 * The words that mark a rival as the computer.
 * @param {number} level
 */
export function markOf(level) {
  return say("level.of_computer", { level: Math.round(level) });
}

/**
 * The cards by which the game was judged, for each seat.
 * @param {Game} game
 */
export function cardsLeft({ view, traits }) {
  return [0, 1].map((seat) => (traits.one_round ? cardsToShed : cardsHeld)(view, seat));
}

/**
 * Whether the cards decided the game.
 * @param {Result} result
 */
export function wasPlayedOut({ reason }) {
  return reason === "cards" || reason === "rounds";
}

/**
 * Whether the result is told from neither side, so that it names the winner and says no "you".
 * @param {Game} game
 */
export function isNeutral({ isWatching, traits }) {
  return isWatching || traits.shared_screen;
}

export default { draw: drawScoreCard };
