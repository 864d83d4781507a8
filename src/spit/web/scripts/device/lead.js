// How an unfinished game stands, as the home screen offers it.
import { cardsHeld, viewOf, withRules } from "../engine/rules/view.js";
/** @import { Game } from "../engine/table/game.js" */

/**
 * How many fewer cards seat 0 holds than seat 1.
 * @param {Game} game
 */
export function leadIn({ position }) {
  const view = withRules(viewOf(position, []), position.rules);
  return cardsHeld(view, 1) - cardsHeld(view, 0);
}
