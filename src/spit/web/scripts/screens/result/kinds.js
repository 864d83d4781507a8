// What is particular to a kind of game on the page: how its result ends. This is the one place that
// looks at a kind's name. Everything else asks for a trait, as spit/table/kinds.py lists them.
import { address, goBack, reload, visit } from "../../navigation/browser.js";
import { chosenGame, playComputer, startGame } from "../../session/actions.js";
import { canUpdate, levelOf } from "../../session/queries.js";
import { settings } from "../../settings.js";
import { site } from "../../site.js";
/** @import { Game } from "../../session/game.js" */
/** @import { State } from "../../session/state.js" */

/**
 * @typedef {object} Ending
 * @property {(state: State, game: Game) => void} again what the result's main button does
 * @property {(state: State, game: Game) => number} [opponent] the level that it deals, if it names
 *   its rival
 * @property {string} [label] the message on that button, unless it is the usual one
 * @property {string} [detail] a message in place of the game's length and score
 */

/** @param {State} state */
function opponent(state) {
  return Math.round(levelOf(state));
}

/**
 * The game that the home screen is set to.
 * @param {State} state
 */
function playAsAtHome(state) {
  // A newer version of the app deals the next game itself.
  if (canUpdate(state)) reload(`${site.home}?play`);
  else playComputer(state);
}

/**
 * The next opponent, unless the player has lost on a rung of their own choosing.
 * @param {State} state
 * @param {Game} game
 */
function opponentAfter(state, { setup, update, seat }) {
  const isUnbeaten = !setup.auto_level && update.result?.winner !== seat;
  return isUnbeaten && address().searchParams.has("ladder") ? setup.level : opponent(state);
}

/**
 * The same length and rules, against that opponent.
 * @param {State} state
 * @param {Game} game
 */
function playOn(state, game) {
  const [{ kind, rules, rounds }, level] = [game.setup, opponentAfter(state, game)];
  const [chosen, short] = [chosenGame(), rounds !== null];
  const isAsAtHome = chosen.rules === rules && (chosen.short === short || settings.speed);
  if (level !== opponent(state)) startGame(state, { kind, rules, short, level });
  else if (isAsAtHome) playAsAtHome(state);
  else startGame(state, { kind, rules, short, level: settings.level });
}

/** @type {Ending} */
const FOR_REAL = { label: "lesson.play_for_real", again: playAsAtHome, opponent };

/**
 * A game between people needs no row: it offers a rematch, or on one screen the next turn.
 * @type {Record<string, Ending>}
 */
const BY_KIND = {
  computer: { again: playOn, opponent: opponentAfter },
  tutorial: { ...FOR_REAL, detail: "lesson.done" },
  daily: { label: "over.compare", again: () => visit("/daily") },
  challenge: { again: playAsAtHome, opponent },
  practice: { label: "over.back_to_replay", again: goBack },
};

/**
 * @param {Game} game
 * @returns {Ending}
 */
export function endingOf({ setup }) {
  return BY_KIND[setup.kind] ?? { again: playAsAtHome };
}
