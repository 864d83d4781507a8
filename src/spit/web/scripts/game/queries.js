// Questions about the state that several parts of the page ask. None changes anything.
import { say } from "../words.js";
/** @import { Player, State } from "./state.js" */

/**
 * @param {State} state
 * @returns {Player[]}
 */
export function playersOf({ near, far }) {
  return [near, far];
}

/**
 * Whether two people play the game on the table at this one screen.
 * @param {State} state
 */
export function isShared({ near }) {
  return near.session.game?.traits.shared_screen ?? false;
}

/**
 * Whether the board can be drawn. On a shared screen both sessions hear every update, and between
 * the first hearing and the second a card could lie in two places.
 * @param {State} state
 */
export function isInStep({ near, far }) {
  const [mine, theirs] = [near.session.live, far.session.live];
  return !mine || !theirs || mine.update.seq === theirs.update.seq;
}

/**
 * The panel that lies over the table, or null if none does. The element's id is NAME-panel.
 * @param {State} state
 */
export function panelOf(state) {
  const { game, trouble } = state.near.session;
  if (trouble === "connecting") return null;
  if (game?.phase === "over") return "over";
  if (trouble) return "notice";
  if (!game) return state.invitation ? "accept" : state.search ? "seek" : "start";
  if (game.phase !== "paused") return null;
  if (!game.traits.between_people) return "pause";
  return openInvitationCode(state) ? "invite" : "away";
}

/**
 * The game on the table as this device holds it. It has none once the server has stored the game.
 * @param {State} state
 */
export function savedGameOf({ near, device }) {
  return device.games.find(({ id }) => id === near.session.ticket?.game);
}

/**
 * Whether a newer version of the app is ready, and a reload into it would lose no game.
 * @param {State} state
 */
export function canUpdate({ app, device }) {
  return app.isOutdated && device.unstored.length === 0;
}

/**
 * The code of the player's own invitation, while the friend's seat is still empty.
 * @param {State} state
 */
export function openInvitationCode({ near }) {
  const { company } = near.session;
  return company?.people[1] === null ? company.code : null;
}

/**
 * What the page calls the person in a seat.
 * @param {State} state
 * @param {number} seat
 */
export function nameOf({ near }, seat) {
  const { game, company } = near.session;
  if (game?.traits.shared_screen) return say("table.player", { player: seat + 1 });
  if (seat === game?.seat && !game.isWatching) return say("table.you");
  return company?.people[seat]?.name ?? say("online.guest");
}

/**
 * The name beside a seat's cards. Unlike `nameOf`, it allows for the computer and an empty seat.
 * @param {State} state
 * @param {number} seat
 */
export function nameAtSeat(state, seat) {
  const { game, company } = state.near.session;
  const isBelow = seat === game?.seat;
  if (isShared(state)) return nameOf(state, seat);
  if (!game?.traits.between_people) return say(isBelow ? "table.you" : "table.computer");
  return isBelow || company?.people[seat] ? nameOf(state, seat) : "…";
}
