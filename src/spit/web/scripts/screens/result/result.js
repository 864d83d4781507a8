// The screen at the end of a game: its verdict, and the ways on.
import { find, onAction, setAttribute, setText, whenChanged } from "../../dom.js";
import { cardsToShed } from "../../engine/rules/view.js";
import { guard } from "../../guard.js";
import { leftOf } from "../../hud/deadline.js";
import { visit } from "../../navigation/browser.js";
import { leaveScreen } from "../../navigation/journey.js";
import { startGame } from "../../session/actions.js";
import { reasonFor } from "../../session/outcomes.js";
import { nameOf } from "../../session/queries.js";
import { replayOf } from "../../session/recap.js";
import { startSearch } from "../../session/search.js";
import { site } from "../../site.js";
import { isolated, say } from "../../words.js";
import { hasOpponentGone, timeAbsence } from "./absence.js";
import { endingOf } from "./kinds.js";
/** @import { Result } from "../../protocol.js" */
/** @import { Game } from "../../session/game.js" */
/** @import { State } from "../../session/state.js" */

const againButton = find('[data-action="play-again"]');
const waysOn = find(".ways-on");
const replayLink = find("#to-replay");

/** A second press of Rematch within this time is a double tap, and takes nothing back. */
const DOUBLE_TAP_MS = 800;

let offeredAt = -Infinity;
/**
 * Whether the opponent had gone when a finger came down on the main button, until it is lifted.
 * @type {boolean | null}
 */
let hadGone = null;

/** @param {State} state */
function listenToResult(state) {
  const { session } = state.near;
  againButton.addEventListener("pointerdown", () => (hadGone = hasOpponentGone(state)));
  againButton.addEventListener("click", () => {
    const hasChanged = hadGone === !hasOpponentGone(state) || waysOn.matches(".arriving");
    hadGone = null;
    if (session.game && !hasChanged) nextAfter(state, session.game).press();
  });
  onAction("leave", () => leaveScreen(state));
}

/** The main button changes as the opponent goes or comes back, so it takes no press just then. */
const drawAbsence = whenChanged(
  (state) => [hasOpponentGone(state)],
  (state) => {
    setText(find("#over-gone"), hasOpponentGone(state) ? say("over.they_have_gone") : "");
    if (state.near.session.game) guard(waysOn);
  },
);

/** @param {State} state */
function drawResult(state) {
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
  setText(againButton, nextAfter(state, game).label);
  againButton.hidden = isOff && game.isWatching;
  setAttribute(replayLink, "href", replayOf(state));
  // It holds its place until the server has the game, so that its neighbours do not move.
  const hasNoMoves = result.ms === 0 && !replayOf(state);
  replayLink.hidden =
    !site.hasServer || !game.traits.kept || game.isWatching || isOff || hasNoMoves;
}

/**
 * Whether the result is told from neither side, so that it names the winner and says no "you".
 * @param {Game} game
 */
function isNeutral({ isWatching, traits }) {
  return isWatching || traits.shared_screen;
}

/**
 * The lines under the title: why the game ended, and the score of rematches.
 * @param {State} state
 * @param {Game} game
 * @param {Result} result
 */
function detailOf(state, game, result) {
  const { seat, traits } = game;
  const { outcome } = state.near.session;
  const { detail } = endingOf(game);
  if (detail) return [say(detail)];
  const ending = outcome ?? { ...result, called_off: null };
  const early = reasonFor(ending, isNeutral(game) ? null : seat, (each) => nameOf(state, each));
  if (ending.called_off) {
    if (traits.in_tournament) return [early]; // which may score it all the same
    return [`${early} ${say(traits.rated ? "over.off.unrated" : "over.off.uncounted")}`];
  }
  return [early || howItWasWon(game, result), traits.between_people && scoreOf(game, result)];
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
function howItWasWon(game, { reason, winner, rounds }) {
  const { view, seat, rules, traits } = game;
  const whose = winner === seat || isNeutral(game) ? "won" : "lost";
  if (traits.one_round) {
    return say(`over.how.${cardsToShed(view, winner) ? "blocked" : `first_${whose}`}`);
  }
  if (reason === "rounds") return say(`over.how.fewer_${whose}`, { count: rounds });
  if (rules.in_rounds) return say(`over.how.out_${whose}`, { count: rounds });
  return say(`over.how.${cardsToShed(view, winner) ? "dead" : `first_${whose}`}`);
}

/**
 * What the main button says and does.
 * @param {State} state
 * @param {Game} game
 * @returns {{label: string, press: () => void}}
 */
function nextAfter(state, game) {
  if (game.isWatching) {
    const replay = `/games/${state.near.session.ticket?.game}`;
    return { label: say("over.watch_replay"), press: () => visit(replay) };
  }
  if (game.traits.between_people) return nextWithPeople(state, game);
  const { label, again } = endingOf(game);
  return { label: say(label), press: () => again(state, game) };
}

/**
 * The same after a game between people.
 * @param {State} state
 * @param {Game} game
 * @returns {{label: string, press: () => void}}
 */
function nextWithPeople(state, game) {
  const { session } = state.near;
  const { company, outcome, offerUntil, companyAt } = session;
  const other = company?.people[1 - game.seat];
  const hasGone = hasOpponentGone(state);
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
  if (!hasGone) return { label: say("over.rematch"), press: offer };
  const { kind, rules, rounds } = game.setup;
  const press = () => startGame(state, { kind, rules, short: rounds !== null });
  return { label: say("start.friend"), press };
}

export default { listen: listenToResult, follow: timeAbsence, draw: [drawResult, drawAbsence] };
