// The words that say where the game stands and what to do next. They are both shown and spoken.
import { cardsBeside, cardsToShed } from "../engine/rules/view.js";
import {
  canHandOver,
  isSeatOpen,
  nameInRound,
  nameOf,
  panelOf,
  seatInEndgame,
} from "../session/queries.js";
import { isCutOff } from "../session/troubles.js";
import { isolated, say } from "../words.js";
import { gestures } from "./gestures.js";
import { currentLesson } from "./tutorial.js";
/** @import { Game } from "../session/game.js" */
/** @import { State } from "../session/state.js" */

/**
 * What the player should do next, or what they are waiting for.
 * @param {State} state
 */
export function nextStep(state) {
  const { game, trouble, turnsByHand, company, ticket, isShaky } = state.near.session;
  if (trouble === "connecting") return say("status.connecting");
  if (isCutOff(trouble)) return say("status.lost");
  if (isShaky) return say("status.shaky");
  if (!game) return trouble || panelOf(state) === "start" ? "" : say("online.tagline");
  const { phase, traits } = game;
  if (phase === "over" && state.roundEnd?.isCounting) return say("status.final_count");
  const wasTaken = ticket?.code && !isSeatOpen(company);
  if (game.isWatching) return say(wasTaken ? "online.seat_was_taken" : "online.watching");
  if (phase === "ready" && canHandOver(state) && company?.watchers) return say("online.newcomer");
  const isWaiting = phase === "paused" || (phase === "ready" && !game.owesSpit);
  if (traits.between_people && isWaiting) return say("online.waiting");
  const lesson = currentLesson(game);
  if (lesson) return say(`lesson.${lesson.key}`, gestures(state, game, lesson.place));
  if (phase === "ready") return say(`status.${howToSpit(game)}`, gestures(state, game));
  if (game.isSkipping) return say("status.no_move");
  if (phase === "race") return say(`status.${whatToPlay(game, turnsByHand)}`);
  if (phase === "choose") return say(`status.${howToChoose(game)}`, gestures(state, game));
  return say(`status.${phase}`);
}

/**
 * The headline over the piles before a spit.
 * @param {State} state
 * @param {Game} game
 */
export function headline(state, game) {
  if (game.phase !== "ready") return "";
  if (game.isWatching) return game.isBetweenRounds && game.view.round > 1 ? say("table.tally") : "";
  return game.isBetweenRounds ? whatIsAtStake(state, game) : say("table.stuck");
}

/**
 * The words on the ribbon, which takes the headline's place until a round's piles are counted.
 * @param {State} state
 */
export function ribbon(state) {
  const [game, end] = [state.near.session.live, state.roundEnd];
  if (!game || !end || !(game.phase === "choose" || end.isCounting)) return "";
  const { view, phase, rules, seat, traits, isWatching } = game;
  if (phase === "over") return say("table.final_count");
  if (phase === "choose" && rules.either_chooses && !isWatching) return say("table.slap");
  if (end.finisher === null) return say("table.dealt_again");
  const name = nameInRound(state, end.finisher);
  const isMine = end.finisher === seat && !isWatching && !traits.shared_screen;
  const whose = isMine
    ? say("table.round_mine")
    : say("table.round_theirs", { name: isolated(name) });
  const wasBlocked = phase === "choose" && cardsToShed(view, end.finisher) > 0;
  return wasBlocked ? say("table.blocked", { whose }) : whose;
}

/** @param {Game} game */
function howToSpit({ view, rules, traits, seat, owesSpit, isBetweenRounds }) {
  const withoutPile = isBetweenRounds ? seatInEndgame(view) : undefined;
  if (traits.shared_screen) return withoutPile === undefined ? "both_spit" : "one_pile_shared";
  if (!owesSpit) return "countdown";
  if (withoutPile !== undefined) return withoutPile === seat ? "one_pile_mine" : "one_pile_theirs";
  if (rules.in_rounds && view.sides.every((side) => side.deck === 0)) return "blocked";
  if (!cardsBeside(view, seat)) return "no_deck";
  if (!isBetweenRounds) return "stuck";
  return rules.in_hand ? "ready_in_speed" : "ready";
}

/**
 * @param {Game} game
 * @param {boolean} turnsByHand
 */
function whatToPlay({ view, rules, traits, seat }, turnsByHand) {
  const isOnePile = view.piles.some((pile) => pile.thickness === 0);
  const canWin = rules.in_rounds && isOnePile && view.sides[seat].deck === 0;
  if (canWin && !traits.shared_screen) return "race_to_win";
  const { own_rank, other_colour_only } = rules.fitting;
  if (own_rank || other_colour_only) {
    return `race${own_rank ? "_doubles" : ""}${other_colour_only ? "_alternate" : ""}`;
  }
  if (!turnsByHand) return "race";
  return rules.in_hand ? "race_drawing" : "race_by_hand";
}

/** @param {Game} game */
function howToChoose({ rules, traits, isMyChoice }) {
  if (rules.either_chooses) return traits.shared_screen ? "slap_shared" : "slap";
  return isMyChoice || traits.shared_screen ? "choose" : "they_choose";
}

/**
 * The headline before a round: the goal, the tally, or who can win the game in it.
 * @param {State} state
 * @param {Game} game
 */
function whatIsAtStake(state, { view, rules, traits, seat, stacks, setup }) {
  if (!rules.in_rounds) return say(view.round > 1 ? "table.dealt_again" : "table.goal_in_speed");
  const goal = say(stacks.length === 5 ? "table.goal" : "table.goal_four");
  if (traits.one_round) return goal;
  if (view.round > (setup.rounds ?? Infinity)) return say("table.tie");
  const withoutDeck = seatInEndgame(view);
  if (withoutDeck === undefined) return view.round > 1 ? say("table.tally") : goal;
  if (traits.shared_screen) {
    return say("table.player_can_win", { name: isolated(nameOf(state, withoutDeck)) });
  }
  return say(withoutDeck === seat ? "table.can_win" : "table.can_lose");
}
