// The panel at the end of a game.
import { find, findAll, onAction, setAttribute, setText } from "../dom.js";
import { cardsHeld, cardsToShed } from "../engine/rules/view.js";
import { leaveTable } from "../game/actions.js";
import { nameOf } from "../game/queries.js";
import { goBack } from "../game/returning.js";
import { site } from "../site.js";
import { clockTime, isolated, say } from "../words.js";
import { endingOf } from "./kinds.js";
import { reasonFor } from "./outcomes.js";
import { nextWithPeople } from "./rematch.js";
/** @import { Game } from "../game/game.js" */
/** @import { State } from "../game/state.js" */
/** @import { Result } from "../protocol.js" */

const againButton = find('[data-action="play-again"]');
const leaveButton = find('[data-action="leave"]');

/** @param {State} state */
export function listenToResult(state) {
  const { session } = state.near;
  onAction("play-again", () => session.game && nextAfter(state, session.game).press?.());
  onAction("leave", () => goBack(state));
  // A link to the start would otherwise lead back to this result.
  for (const link of findAll(`a[href="${site.home}"]`)) {
    link.addEventListener("click", () => session.game?.phase === "over" && leaveTable(state));
  }
}

/** @param {State} state */
export function drawResult(state) {
  const { game, outcome } = state.near.session;
  const result = game?.update.result;
  if (!game || !result) return;
  const isOff = Boolean(outcome?.called_off);
  const won = game.traits.shared_screen || (result.winner === game.seat && !game.isWatching);
  const verdict = isNeutral(game)
    ? say("over.winner", { name: isolated(nameOf(state, result.winner)) })
    : say(won ? "over.won" : "over.lost");
  find("#over-panel").classList.toggle("won", won && !isOff);
  for (const place of ["#over-title", "#far-title"]) {
    setText(find(place), isOff ? say("over.off") : verdict);
  }
  setText(find("#over-detail"), detailOf(state, game, result).filter(Boolean).join("\n"));
  const { label, press } = nextAfter(state, game);
  setText(againButton, label);
  againButton.hidden = isOff && game.isWatching;
  setText(leaveButton, say(game.traits.between_people ? "notice.back" : "over.change"));
  setAttribute(againButton, "aria-disabled", String(!press));
}

/**
 * Whether the result is told from neither side, so that it names the winner and says no "you".
 * @param {Game} game
 */
function isNeutral({ isWatching, traits }) {
  return isWatching || traits.shared_screen;
}

/**
 * The lines under the title: why the game ended, how long it took, and the score of rematches.
 * @param {State} state
 * @param {Game} game
 * @param {Result} result
 */
function detailOf(state, game, result) {
  const { seat, rules, traits, isWatching } = game;
  const { outcome } = state.near.session;
  const { detail } = endingOf(game);
  const time = clockTime(result.ms);
  if (detail) return [say(detail)];
  if (traits.one_round) return [say("over.time", { time })];
  const ending = outcome ?? { ...result, called_off: null };
  const early = reasonFor(ending, isWatching ? null : seat, (each) => nameOf(state, each));
  if (ending.called_off) {
    return [early, say(traits.rated ? "over.off.unrated" : "over.off.uncounted")];
  }
  const length = say(rules.in_rounds ? "over.length" : "over.time", { count: result.rounds, time });
  if (traits.shared_screen) return [howItWasWon(game, result), length];
  const score = traits.between_people ? ` · ${scoreOf(game, result)}` : "";
  return [early || howItWasWon(game, result), length + score];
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
 * What decided a game that was played out, unless that goes without saying.
 * @param {Game} game
 * @param {Result} result
 */
function howItWasWon({ view, seat, rules, traits, isWatching }, { reason, winner }) {
  if (reason === "cards") {
    if (!rules.in_rounds && cardsToShed(view, winner)) return say("over.dead");
    return isWatching ? say("over.out_of_cards") : "";
  }
  if (traits.shared_screen) return "";
  const first = isWatching ? winner : seat;
  const counts = { mine: cardsHeld(view, first), theirs: cardsHeld(view, 1 - first) };
  return say(isWatching ? "over.by_count_watched" : "over.by_count", counts);
}

/**
 * What the main button says and does.
 * @param {State} state
 * @param {Game} game
 * @returns {{label: string, press?: () => void}}
 */
function nextAfter(state, game) {
  if (game.isWatching) {
    const replay = `/games/${state.near.session.ticket?.game}`;
    return { label: say("over.watch_replay"), press: () => location.assign(replay) };
  }
  if (game.traits.between_people) return nextWithPeople(state, game);
  const { label, again } = endingOf(game);
  return { label: say(label), press: () => again(state, game) };
}
