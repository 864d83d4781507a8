// What is particular to a kind of game on the page: how its result ends. This is the one place that
// looks at a kind's name. Everything else asks for a trait, as spit/table/kinds.py lists them.
import { goBack, reload, visit } from "../../navigation/browser.js";
import { playComputer, startGame } from "../../session/actions.js";
import { canUpdate, isFacing } from "../../session/queries.js";
import { warmUp } from "../../session/search.js";
import { site } from "../../site.js";
/** @import { Game } from "../../session/game.js" */
/** @import { State } from "../../session/state.js" */

/**
 * @typedef {object} Ending
 * @property {string} label the message on the result's main button
 * @property {(state: State, game: Game) => void} again what that button does
 * @property {string} [detail] a message in place of the game's length and score
 */

/** @type {Ending} */
const USUAL = {
  label: "over.again",
  again(state) {
    if (state.search) warmUp(state);
    // A newer version of the app deals the next game itself.
    else if (canUpdate(state)) reload(`${site.home}?play`);
    else playComputer(state);
  },
};

/**
 * How each kind differs from the usual. A game between people needs no row: it offers a rematch.
 * @type {Record<string, Partial<Ending>>}
 */
const BY_KIND = {
  tutorial: { label: "lesson.play_for_real", detail: "lesson.done" },
  daily: { label: "over.compare", again: () => visit("/daily") },
  challenge: { label: "lesson.play_for_real" },
  practice: { label: "over.back_to_replay", again: goBack },
  shared: {
    again: (state, { setup: { kind, rules, rounds } }) =>
      startGame(state, { kind, rules, short: rounds !== null, facing: isFacing(state) }),
  },
};

/**
 * @param {Game} game
 * @returns {Ending}
 */
export function endingOf({ setup }) {
  return { ...USUAL, ...BY_KIND[setup.kind] };
}
