// The panel at the end of a game.
import { find, onAction, setAttribute, setText } from "../dom.js";
import { cardsHeld, cardsToShed } from "../engine/rules/view.js";
import { nameOf } from "../game/queries.js";
import { clockTime, say } from "../words.js";
import { endingOf } from "./kinds.js";
/** @import { Game } from "../game/game.js" */
/** @import { State } from "../game/state.js" */
/** @import { Company, Result } from "../protocol.js" */

const againButton = find('[data-action="play-again"]');

/** @param {State} state */
export function listenToResult(state) {
  const { session } = state.near;
  onAction("play-again", () => {
    const { game, ticket } = session;
    if (game?.isWatching) location.assign(`/games/${ticket?.game}`);
    else if (game?.traits.between_people) session.send({ type: "rematch" });
    else if (game) endingOf(game).again(state, game);
  });
}

/** @param {State} state */
export function drawResult(state) {
  const { game, company } = state.near.session;
  const result = game?.update.result;
  if (!game || !result) return;
  const won = game.traits.shared_screen || (result.winner === game.seat && !game.isWatching);
  const title = isNeutral(game)
    ? say("over.winner", { name: isolated(nameOf(state, result.winner)) })
    : say(won ? "over.won" : "over.lost");
  find("#over-panel").classList.toggle("won", won);
  for (const place of ["#over-title", "#far-title"]) setText(find(place), title);
  setText(find("#over-detail"), detailOf(game, result));
  const label = againLabel(game, company);
  const doesNothing = ["over.they_have_gone", "over.offered"].includes(label);
  setText(againButton, say(label));
  setAttribute(againButton, "aria-disabled", String(doesNothing));
}

/**
 * Whether the result is told from neither side, so that it names the winner and says no "you".
 * @param {Game} game
 */
function isNeutral({ isWatching, traits }) {
  return isWatching || traits.shared_screen;
}

/**
 * Keeps a right-to-left name from turning the sentence around it.
 * @param {string} name
 */
function isolated(name) {
  return `\u2068${name}\u2069`;
}

/**
 * The lines under the title: why the game ended, how long it took, and the score of rematches.
 * @param {Game} game
 * @param {Result} result
 */
function detailOf(game, result) {
  const { seat, setup, rules, traits } = game;
  const { detail } = endingOf(game);
  const time = clockTime(result.ms);
  if (detail) return say(detail);
  if (traits.one_round) return say("over.time", { time });
  let length = say(rules.in_rounds ? "over.length" : "over.time", { count: result.rounds, time });
  if (traits.between_people && !isNeutral(game)) {
    const [mine, theirs] = [seat, 1 - seat].map(
      (each) => setup.score[each] + Number(result.winner === each),
    );
    length += ` · ${say("over.score", { mine, theirs })}`;
  }
  const reason = reasonOf(game, result);
  return reason ? `${reason}\n${length}` : length;
}

/**
 * Why the game ended, unless the winner simply ran out of cards.
 * @param {Game} game
 * @param {Result} result
 */
function reasonOf(game, { reason, winner }) {
  const { view, seat, rules } = game;
  if (reason === "cards") {
    return !rules.in_rounds && cardsToShed(view, winner) ? say("over.dead") : "";
  }
  if (isNeutral(game)) return "";
  if (reason !== "rounds") return say(winner === seat ? `over.they_${reason}` : `over.${reason}`);
  return say("over.by_count", { mine: cardsHeld(view, seat), theirs: cardsHeld(view, 1 - seat) });
}

/**
 * The message on the main button.
 * @param {Game} game
 * @param {Company | null} company
 */
function againLabel(game, company) {
  if (game.isWatching) return "over.watch_replay";
  if (!game.traits.between_people) return endingOf(game).label;
  const [me, other] = [company?.people[game.seat], company?.people[1 - game.seat]];
  if (!other?.present) return "over.they_have_gone";
  if (me?.wants_rematch) return "over.offered";
  return other.wants_rematch ? "over.accept" : "over.rematch";
}
