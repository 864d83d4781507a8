// How the advice tells a player to do a thing, with the device that they are using.
import { fromLeft, mine } from "../board/places.js";
import { cardsBeside } from "../engine/rules/view.js";
import { keyName, keysInUse } from "../session/keys.js";
import { isFacing, isShared } from "../session/queries.js";
import { say } from "../words.js";
/** @import { Game } from "../session/game.js" */
/** @import { State } from "../session/state.js" */

/**
 * The clauses for the blanks of a piece of advice: "Tap your deck", or "Press Space".
 * @param {State} state
 * @param {Game} game
 * @param {HTMLElement} [place] the stack that the advice points at
 */
export function gestures(state, { view, seat, stacks }, place) {
  const input = isShared(state) && !isFacing(state) ? "keys" : state.input;
  const keys = keysInUse(state)[view.chooser ?? 0] ?? keysInUse(state)[0];
  const key = (/** @type {string} */ action) => keyName(state, keys[action]);
  const press = (/** @type {string} */ action) => say("how.press", { key: key(action) });
  const stack = place ? Math.max(mine.stacks.indexOf(place), 0) : 0;
  const deck = cardsBeside(view, seat) ? "deck" : "no_deck";
  return {
    spit: input === "keys" ? press("spit") : say(`how.${deck}.${input}`),
    play:
      input === "keys" ? press(`stack${fromLeft(stack, stacks.length)}`) : say(`how.card.${input}`),
    take: say(`how.take.${input}`, { left: key("left"), right: key("right") }),
    both: say(`how.both.${input}`),
    slap: say(`how.slap.${input}`),
  };
}
