// Questions about the state that several parts of the page ask. None changes anything.
import { isBetweenRounds } from "../engine/rules/view.js";
import { rivalName } from "../rivals.js";
import { settings } from "../settings.js";
import { say } from "../words.js";
import { hasCommand, hasPendingCommand } from "./pending-commands.js";
/** @import { Device } from "../device/device.js" */
/** @import { View } from "../engine/rules/view.js" */
/** @import { Company, Identity } from "../protocol.js" */
/** @import { Game } from "./game.js" */
/** @import { State } from "./state.js" */

/** The panels that the page's late part draws. */
const LATE_PANELS = ["over", "notice", "seek", "invite", "away"];

/**
 * The player whom a hint helps. On a shared screen it is the one for whom the other is waiting.
 * @param {State} state
 */
export function helpedPlayer({ near, far }) {
  return far.session.live?.update.stuck[0] ? far : near;
}

/**
 * Whether two people play the game on the table at this one screen.
 * @param {State} state
 */
export function isShared({ near }) {
  return near.session.game?.traits.shared_screen ?? false;
}

/**
 * Whether those two sit face to face. A game that does not say takes the seating last chosen.
 * @param {State} state
 */
export function isFacing(state) {
  const id = String(state.near.session.ticket?.game);
  return isShared(state) && (state.device.tables.seatingAt(id)?.facing ?? settings.faceToFace);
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
  const name = state.heldPanel ?? panelWanted(state);
  return state.app.isPartial && LATE_PANELS.includes(name ?? "") ? "loading" : name;
}

/** @param {State} state */
function panelWanted(state) {
  const { game, trouble } = state.near.session;
  if (trouble === "connecting" || trouble === "outdated") return null;
  if (game?.phase === "over") return state.roundEnd?.isCounting ? null : "over";
  if (trouble) return "notice";
  if (!game) return state.invitation ? "accept" : state.search ? "seek" : "start";
  if (game.phase !== "paused") return null;
  if (!game.traits.between_people) return "pause";
  return openInvitationCode(state) ? "invite" : "away";
}

/**
 * Where the server has the player, unless they are free or have since asked to leave.
 * @param {Device} device
 */
export function placeOf({ overview }) {
  const place = overview?.place;
  if (!place || place.name === "free") return null;
  // The server does not let anyone simply leave a game in which they have played a card.
  const hasLeft =
    hasCommand(place.id, "stop", "leave") && (place.can_wait || hasPendingCommand(place.id));
  return hasLeft ? null : place;
}

/**
 * The game on the table as this device holds it. It has none once the server has stored the game.
 * @param {State} state
 */
export function savedGameOf({ near, device }) {
  return device.games.find(({ id }) => id === near.session.ticket?.game);
}

/**
 * Whether the game on the table would be lost with the page.
 * @param {State} state
 */
export function cannotBeKept({ near, device }) {
  const { game, ticket } = near.session;
  return Boolean(game && ticket && device.unstored.includes(ticket.game));
}

/**
 * Whether a newer version of the app is ready, and a reload into it would lose no game.
 * @param {State} state
 */
export function canUpdate({ app, device }) {
  return app.isOutdated && device.unstored.length === 0;
}

/**
 * The code of the player's own invitation, while no friend is at the table.
 * @param {State} state
 */
export function openInvitationCode({ near }) {
  const { game, company } = near.session;
  const isHost = game?.seat === 0 && !game.isWatching;
  return isHost && isSeatOpen(company) ? (company?.code ?? null) : null;
}

/**
 * Whether this is an invitation that has yet to see its first spit.
 * @param {Company | null} company
 */
export function isInvitation(company) {
  return typeof company?.lapses_ms === "number";
}

/**
 * Whether anyone who has the invitation's link can take its seat.
 * @param {Company | null} company
 */
export function isSeatOpen(company) {
  const friend = company?.people[1];
  return isInvitation(company) && !(friend?.present && friend.visible);
}

/**
 * Whether the player is a host who can still give their friend's seat to someone else.
 * @param {State} state
 */
export function canHandOver({ near: { session } }) {
  const { live, company } = session;
  const isHost = live?.seat === 0 && !live.isWatching && live.isBeforeFirstSpit;
  return Boolean(isHost && isInvitation(company) && !isSeatOpen(company));
}

/**
 * Whether both have played a card. Until then, a game that is given up is only called off.
 * @param {Company | null} company
 */
export function hasBegunInEarnest(company) {
  return company?.people.every((person) => person?.has_played) ?? false;
}

/**
 * Whether ending the game now would count for nothing. In a tournament, someone always loses.
 * @param {State} state
 */
export function wouldBeCalledOff({ near }) {
  const { game, company } = near.session;
  return Boolean(
    game?.traits.between_people && !game.traits.in_tournament && !hasBegunInEarnest(company),
  );
}

/**
 * Whether ending the game now would leave no trace: it is a solo one, and has had no spit. The
 * daily deal is kept even so, since its cards have been seen.
 * @param {State} state
 */
export function wouldBeForgotten({ near }) {
  const { game } = near.session;
  if (!game || game.traits.between_people || game.traits.daily) return false;
  return game.update.ms === 0 && game.isBetweenRounds;
}

/**
 * The player's own name and face, as far as the page knows them.
 * @param {State} state
 * @returns {Identity | null}
 */
export function identityOf({ near, device, invitation }) {
  const { game, company } = near.session;
  const seated = game && !game.isWatching ? company?.people[game.seat] : null;
  if (seated?.name) return { name: seated.name, face: seated.face ?? "person" };
  return device.overview?.me ?? invitation?.nickname ?? null;
}

/**
 * What the page calls one of two on one screen.
 * @param {State["sitters"]} sitters
 * @param {number} seat
 */
export function sitterName(sitters, seat) {
  return sitters[seat]?.name ?? say("table.player", { player: seat + 1 });
}

/**
 * What the page calls the person in a seat.
 * @param {State} state
 * @param {number} seat
 */
export function nameOf({ near, sitters }, seat) {
  const { game, company } = near.session;
  if (game?.traits.shared_screen) return sitterName(sitters, seat);
  if (seat === game?.seat && !game.isWatching) return say("table.you");
  const [name, other] = [seat, 1 - seat].map((each) => company?.people[each]?.name);
  const shown = name ?? say("online.guest");
  return game?.isWatching && name === other ? `${shown} (${seat + 1})` : shown;
}

/**
 * Whether the computer plays a seat.
 * @param {Game} game
 * @param {number} seat
 */
export function isComputer({ traits, seat: below }, seat) {
  return seat !== below && !traits.between_people && !traits.shared_screen;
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
  if (game && isComputer(game, seat)) return rivalName(game.level);
  if (!game?.traits.between_people) return say("table.you");
  return isBelow || company?.people[seat] ? nameOf(state, seat) : "…";
}

/**
 * The same, but a round stays its rival's until it is counted, though another may be sitting down.
 * @param {State} state
 * @param {number} seat
 */
export function nameInRound(state, seat) {
  const [{ game }, end] = [state.near.session, state.roundEnd];
  const isFormer = game && end?.isCounting && isComputer(game, seat);
  return isFormer ? rivalName(end.level) : nameAtSeat(state, seat);
}

/**
 * The seat that has no deck in this round, and so no pile, if one has not. It can win the game now.
 * @param {View} view
 */
export function seatInEndgame(view) {
  if (!view.rules.in_rounds) return undefined;
  const isDealt = isBetweenRounds(view);
  return [0, 1].find(
    (seat) => (isDealt ? view.sides[seat].deck : view.piles[seat].thickness) === 0,
  );
}

/**
 * The computer's level in the next game. Auto level's may lie between two whole ones.
 * @param {State} state
 */
export function levelOf({ device }) {
  return settings.level === "auto" ? device.autoLevel : settings.level;
}
