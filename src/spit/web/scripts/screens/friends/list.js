// The player's friends, as the page last heard of them.
import { make, makeSvg } from "../../dom.js";
import { FACES } from "../../hud/nameplates.js";
import { isolated, say, written } from "../../words.js";
/** @import { Friend } from "../../protocol.js" */
/** @import { State } from "../../session/state.js" */

/**
 * All that `friendsOf` depends on.
 * @param {State} state
 */
export function friendsInputs({ device, friendsHere }) {
  return [device.friends, friendsHere, device.obstacle];
}

/**
 * Those with news come first, and then those who are here. With no word from the server, nobody
 * is said to be here.
 * @param {State} state
 * @returns {Friend[]}
 */
export function friendsOf({ device, friendsHere }) {
  const isKnown = Boolean(device.overview) && device.obstacle !== "unreachable";
  const here = friendsHere && new Set(friendsHere);
  const rank = (/** @type {Friend} */ { round, has_called, is_here }) =>
    Number(is_here) + 2 * Number(Boolean(round) || has_called);
  return device.friends
    .map((friend) => ({
      ...friend,
      is_here: here ? here.has(friend.id) : isKnown && friend.is_here,
    }))
    .sort((first, second) => rank(second) - rank(first));
}

/**
 * The name of the friend who is to race the round on the table, if it is being left for one.
 * @param {State} state
 */
export function racerOf({ device, near }) {
  const id = device.tables.seatingAt(String(near.session.ticket?.game))?.leftFor;
  const friend = device.friends.find((each) => each.id === id);
  return id && isolated(friend?.name ?? say("challenge.a_friend"));
}

/** @param {string} face */
export function makeFace(face) {
  const picture = makeSvg("svg", { "aria-hidden": "true" });
  picture.append(makeSvg("use", { href: `${FACES}#${face}` }));
  return make("span", "face", picture);
}

/** @param {Pick<Friend, "wins" | "losses">} friend */
export function scoreOf({ wins, losses }) {
  return `${written(wins)}–${written(losses)}`;
}
