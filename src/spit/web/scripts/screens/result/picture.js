// What the picture of a result shows.
import { find, findAll } from "../../dom.js";
import { identityOf, isComputer, nameAtSeat } from "../../session/queries.js";
import { clockTime, isolated, say } from "../../words.js";
import { markOf } from "./score-card.js";
import { marginOf } from "./verdict.js";
/** @import { Result } from "../../protocol.js" */
/** @import { Game } from "../../session/game.js" */
/** @import { State } from "../../session/state.js" */
/** @import { Picture, Portrait } from "../../share-picture.js" */

/**
 * The opponent's name in a picture and its text, or null if the sharer keeps a friend's back. A
 * stranger has the one that the table showed, and a family's stay on the device.
 * @param {State} state
 * @param {Game} game
 * @param {boolean} withNames
 */
export function opponentsName(state, { traits, seat }, withNames) {
  if (traits.shared_screen) return "";
  const name = nameAtSeat(state, 1 - seat);
  // A quick match can pair two friends, who then see each other's typed names.
  const isStranger =
    traits.rated && !state.device.overview?.friends.some((each) => each.name === name);
  return withNames || isStranger || !traits.between_people ? name : null;
}

/**
 * The parts that show the result's two sides.
 * @param {State} state
 * @param {Game} game
 * @param {Result} result
 * @param {boolean} withNames
 * @returns {Pick<Picture, "title" | "people" | "isGood">}
 */
export function sidesOf(state, game, { winner }, withNames) {
  const { seat, traits, level } = game;
  const own = withNames ? identityOf(state)?.name : undefined;
  const names = [
    traits.shared_screen ? "" : (own ?? say("picture.me")),
    opponentsName(state, game, withNames) ?? say("picture.friend"),
  ];
  const faces = findAll("#over-panel .sitter");
  /** @type {Portrait[]} */
  const people = [seat, 1 - seat].map((each, at) => ({
    face: String(find("use", faces[at]).getAttribute("href")),
    name: names[at],
    hasWon: each === winner,
    ...(isComputer(game, each) && { isRival: true, note: markOf(level) }),
  }));
  if (traits.shared_screen) return { title: say("picture.together"), people, isGood: true };
  const won = own ? say("picture.won_named", { name: isolated(own) }) : say("picture.won");
  return { title: winner === seat ? won : say("picture.lost"), people, isGood: winner === seat };
}

/**
 * Such as "By 12 cards, in 3:52".
 * @param {Game} game
 * @param {Result} result
 */
export function marginInWords(game, result) {
  const values = { count: marginOf(game, result), time: clockTime(result.ms) };
  if (values.count < 1) return say("picture.time", values);
  const isLost = result.winner !== game.seat && !game.traits.shared_screen;
  return say(isLost ? "picture.lost_by" : "picture.won_by", values);
}
