// The actions that start and end games, and that point at cards. The moves are the session's.
import { storedAs } from "../device/outbox.js";
import { KINDS } from "../engine/constants.js";
import { changeSettings, settings } from "../settings.js";
import { site } from "../site.js";
import { playersOf, savedGameOf } from "./queries.js";
import { requestSummary, requestTicket } from "./requests.js";
import { canRejoinAfter } from "./troubles.js";
/** @import { Wanted } from "../device/new-game.js" */
/** @import { Invitation, News, Player, State } from "./state.js" */

/** The length and rules that the start panel is set to. */
export function chosenGame() {
  return { short: settings.short, rules: settings.rules };
}

/**
 * Has this device or the server deal a new game, as its kind demands, and sits down at it.
 * @param {State} state
 * @param {Wanted} wanted
 */
export function startGame(state, wanted) {
  sitDown(state, async () => {
    if (!KINDS[wanted.kind].on_device) return requestTicket("/api/games", wanted);
    const dealt = await state.device.newGame(wanted);
    return "game" in dealt ? { ticket: { ...dealt, key: null, onDevice: true } } : dealt;
  });
}

/**
 * Starts the game against the computer that the start panel is set to.
 * @param {State} state
 */
export function playComputer(state) {
  startGame(state, { kind: "computer", level: settings.level, ...chosenGame() });
}

/**
 * Shows a friend's invitation, for the player to accept.
 * @param {State} state
 * @param {Invitation} invitation
 */
export function offerInvitation(state, invitation) {
  state.invitation = invitation;
  state.changed();
}

/** @param {State} state */
export function acceptInvitation(state) {
  const code = state.invitation?.code;
  state.invitation = null;
  sitDown(state, () => requestTicket("/api/join", { code }));
}

/**
 * Resigns. If there is no result worth showing, the player also leaves the table.
 * @param {State} state
 */
export function giveUp({ near: { session } }) {
  const { game } = session;
  if (!game) return;
  const { scripted, invited, shared_screen } = game.traits;
  const hasNotBegun = game.update.ms === 0 && game.isBetweenRounds;
  session.send({ type: "resign" });
  if (game.isWatching || scripted || ((invited || shared_screen) && hasNotBegun)) session.leave();
}

/**
 * Closes a notice, and goes back to the game if it still stands.
 * @param {State} state
 */
export function dismissNotice({ near: { session } }) {
  if (session.trouble === "bad_rules") changeSettings({ rules: "spit" });
  if (canRejoinAfter(session.trouble) && session.ticket) session.join(session.ticket);
  else session.leave();
}

/**
 * Fetches the summary of a game that has ended, once, as soon as the server has stored it.
 * @param {State} state
 * @param {News} news
 */
export async function loadSummary(state, { fromDevice }) {
  const { game, ticket } = state.near.session;
  if (!game?.update.result || !ticket || game.isWatching || !game.traits.kept) return;
  if (state.summarised?.game === ticket.game) return;
  if (ticket.onDevice && !(fromDevice && site.hasServer && !savedGameOf(state))) return;
  if (!ticket.onDevice && game.traits.sets_level) state.device.catchUp();
  state.summarised = { game: ticket.game, summary: null };
  const summary = await requestSummary(storedAs.get(ticket.game) ?? ticket.game, game.seat);
  if (!summary) return;
  if (state.summarised.game === ticket.game) state.summarised.summary = summary;
  state.changed();
}

/**
 * Passes changed settings on to the table and the page.
 * @param {State} state
 */
export function applySettings(state) {
  for (const { session } of playersOf(state)) session.sendOptions();
  state.changed();
}

/**
 * Picks the pile that takes the player's next card, if that card fits both.
 * @param {State} state
 * @param {Player} player
 * @param {Player["aim"]} pile
 */
export function aimAt(state, player, pile) {
  if (player.aim === pile) return;
  player.aim = pile;
  state.changed();
}

/**
 * Records how far a player has got in moving a card between stacks by key.
 * @param {State} state
 * @param {Player} player
 * @param {Player["lifted"]} lifted
 */
export function lift(state, player, lifted) {
  if (player.lifted === lifted) return;
  player.lifted = lifted;
  state.changed();
}

/**
 * @param {State} state
 * @param {() => ReturnType<typeof requestTicket>} findSeat
 */
async function sitDown({ near: { session } }, findSeat) {
  if (session.trouble === "connecting") return;
  session.leave("connecting");
  const answer = await findSeat();
  // A quick match may have seated the player while the request was on its way.
  if (session.trouble !== "connecting" || session.isJoined) return;
  if ("ticket" in answer) session.join(answer.ticket);
  else session.leave(answer.trouble);
}
