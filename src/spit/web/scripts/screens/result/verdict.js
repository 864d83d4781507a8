// The result's headline: who won, by how much or why, and what that has changed.
import { find, setText } from "../../dom.js";
import { cardsToShed } from "../../engine/rules/view.js";
import { ratingNews, reasonFor, victorOf } from "../../session/outcomes.js";
import { nameOf } from "../../session/queries.js";
import { bestsSet, marksSet } from "../../session/recap.js";
import { isolated, say } from "../../words.js";
import { racerOf } from "../friends/list.js";
import { endingOf } from "./kinds.js";
import { cardsLeft, isNeutral, wasPlayedOut } from "./score-card.js";
/** @import { Result } from "../../protocol.js" */
/** @import { Game } from "../../session/game.js" */
/** @import { State } from "../../session/state.js" */

/** A game that is lost by no more than this many cards is called close. */
const CLOSE_CARDS = 4;

/** @param {State} state */
function drawVerdict(state) {
  const { game, outcome } = state.near.session;
  const result = game?.update.result;
  if (!game || !result) return;
  const victor = victorOf(outcome, result);
  const isOff = victor === null;
  const won = game.traits.shared_screen || (victor === game.seat && !game.isWatching);
  const lost = wasClose(game, result) ? "over.close" : "over.lost";
  const verdict = isNeutral(game)
    ? say("over.winner", { name: isolated(nameOf(state, victor ?? 0)) })
    : say(won ? "over.won" : lost);
  find("#over-panel").classList.toggle("won", won && !isOff);
  for (const place of ["#over-title", "#far-title"]) {
    setText(find(place), isOff ? say("over.off") : verdict);
  }
  setText(find("#over-detail"), detailOf(state, game, result).filter(Boolean).join(" · "));
  const rating = game.isWatching ? "" : ratingNews(outcome?.ratings[game.seat]);
  const level = bestsSet(state)?.level;
  setText(find("#over-news"), rating || (level ? say("summary.first_win", { level }) : ""));
}

/**
 * How many more cards the loser was left with.
 * @param {Game} game
 * @param {Result} result
 */
export function marginOf(game, { winner }) {
  const left = cardsLeft(game);
  return left[1 - winner] - left[winner];
}

/**
 * @param {Game} game
 * @param {Result} result
 */
function wasClose(game, result) {
  return wasPlayedOut(result) && marginOf(game, result) <= CLOSE_CARDS;
}

/**
 * The words under the title: why the game ended, and the level beaten or the score.
 * @param {State} state
 * @param {Game} game
 * @param {Result} result
 */
function detailOf(state, game, result) {
  const { seat, traits } = game;
  const { outcome } = state.near.session;
  const { detail } = endingOf(game);
  if (detail) return [say(detail)];
  const racer = wasPlayedOut(result) && racerOf(state);
  if (racer) return [say("friend.left", { name: racer })];
  const ending = outcome ?? { ...result, called_off: null };
  const early = reasonFor(ending, isNeutral(game) ? null : seat, (each) => nameOf(state, each));
  if (traits.in_tournament && early) return [early];
  if (ending.called_off) {
    return [`${early} ${say(traits.rated ? "over.off.unrated" : "over.off.uncounted")}`];
  }
  if (!traits.between_people) return [early || howItWasWon(game, result), levelBeaten(state)];
  const lifetime = state.near.session.company?.score;
  const score = lifetime
    ? say("over.lifetime", { mine: lifetime[seat], theirs: lifetime[1 - seat] })
    : scoreOf(game, result);
  return early ? [`${early} ${score}`] : [howItWasWon(game, result), score];
}

/**
 * A first win at a level has a line of its own.
 * @param {State} state
 */
function levelBeaten(state) {
  const [win] = Object.keys(marksSet(state)?.wins ?? {});
  return win && !bestsSet(state)?.level ? say("over.level_beaten", { level: parseInt(win) }) : "";
}

/**
 * The games won in this run of rematches. A spectator is given the winner's first.
 * @param {Game} game
 * @param {Result} result
 */
function scoreOf({ seat, setup, isWatching }, { winner }) {
  const first = isWatching ? winner : seat;
  const [mine, theirs] = [first, 1 - first].map(
    (each) => setup.score[each] + Number(winner === each),
  );
  return say("over.score", { mine, theirs });
}

/**
 * What decided a game that was played out.
 * @param {Game} game
 * @param {Result} result
 */
function howItWasWon(game, result) {
  const { view, seat, rules, traits } = game;
  const { reason, winner, rounds } = result;
  const whose = winner === seat || isNeutral(game) ? "won" : "lost";
  if (traits.one_round || !rules.in_rounds) {
    if (cardsToShed(view, winner)) return say(`over.how.${traits.one_round ? "blocked" : "dead"}`);
  } else if (reason === "cards") return say(`over.how.out_${whose}`, { count: rounds });
  return say(`over.how.margin_${whose}`, { count: marginOf(game, result) });
}

export default { draw: drawVerdict };
