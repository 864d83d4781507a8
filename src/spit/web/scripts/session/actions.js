// The actions that start and end games, and that point at cards. The moves are the session's.
import { HOUSE_RULES, KINDS } from "../engine/constants.js";
import { ask } from "../http.js";
import { settings } from "../settings.js";
import { flushCommands, forgetCommands, sendCommand } from "./pending-commands.js";
import { isInvitation, wouldBeForgotten } from "./queries.js";
import { isCutOff, troubleOf } from "./troubles.js";
/** @import { Wanted } from "../device/new-game.js" */
/** @import { Ticket } from "./session.js" */
/** @import { Player, State } from "./state.js" */

const COMMANDS_WITHIN_MS = 10_000;

/**
 * The rules that the player has chosen, at a length. It is the home screen's by default.
 * @param {{short: boolean, speed: boolean}} [length]
 */
export function chosenGame({ short, speed } = settings) {
  const { rules } = settings;
  const inSpeed = rules
    .split("+")
    .filter((rule, at) => at && HOUSE_RULES[rule]?.in_speed !== false);
  return { short, rules: speed ? ["speed", ...inSpeed].join("+") : rules };
}

/** The length and rules of an invitation or a call. */
export function gameWithFriend() {
  const { friendLength } = settings;
  return chosenGame({ short: friendLength === "short", speed: friendLength === "speed" });
}

/** The game against the computer that the home screen is set to. */
export function usualGame() {
  return { kind: "computer", level: settings.level, ...chosenGame() };
}

/**
 * Has this device or the server deal a new game, as its kind demands, and sits down at it.
 * @param {State} state
 * @param {Wanted} wanted
 * @param {string} [unwanted] the game on the table, if no trace of it is to stay
 */
export function startGame(state, wanted, unwanted) {
  sitDown(state, async () => {
    const { device, near } = state;
    if (!KINDS[wanted.kind].on_device) {
      // A page from the device's own copy may be about to learn that someone is waiting.
      if (!device.overview) await Promise.race([device.firstCatchUp, device.catchUp()]);
      return near.session.isJoined ? { trouble: "busy" } : requestTicket("/api/games", wanted);
    }
    const dealt = await device.newGame(wanted, unwanted);
    return "game" in dealt ? { ticket: { ...dealt, key: null, onDevice: true } } : dealt;
  });
}

/** @param {State} state */
export function playComputer(state) {
  startGame(state, usualGame());
}

/**
 * Sits down at a table for this friend, and calls them to it.
 * @param {State} state
 * @param {string} friend
 */
export function callFriend(state, friend) {
  sitDown(state, () => requestTicket("/api/friends/call", { friend, ...gameWithFriend() }));
}

/**
 * Takes the seat of the invitation that is showing, or of the one that is being watched.
 * @param {State} state
 */
export function acceptInvitation(state) {
  const { invitation, device, near } = state;
  const code = invitation?.code ?? near.session.ticket?.code;
  state.invitation = null;
  sitDown(state, async () => {
    const answer = await requestTicket("/api/join", { code, ...invitation?.nickname });
    if ("ticket" in answer || answer.trouble !== "no_such_code") return answer;
    // The friend may have left their own invitation for this player's.
    await device.catchUp();
    const place = device.overview?.place;
    return place?.name === "table" ? { ticket: { game: place.id, key: null } } : answer;
  });
}

/**
 * Resigns. If there is no result to show, or no way to hear of one, the player also leaves.
 * @param {State} state
 * @param {Player} [player] on a shared screen, the one who gives up
 */
export function giveUp(state, player = state.near) {
  const { session } = state.near;
  const { game, ticket, company, trouble } = session;
  if (!game || !ticket) return;
  const { scripted, between_people } = game.traits;
  if (isInvitation(company)) return leaveTable(state);
  player.session.send({ type: "resign" });
  if (between_people) sendCommand("resign", ticket.game, ticket.key);
  if (scripted || wouldBeForgotten(state) || isCutOff(trouble)) leaveTable(state);
}

/**
 * Opens a solo game that was put aside, and ends its pause.
 * @param {State} state
 * @param {Ticket} ticket
 */
export function resumeGame({ near }, ticket) {
  near.session.join({ ...ticket, resumes: true });
}

/**
 * Gets up from the table. That ends an invitation, and a game with a person in which the player has
 * yet to play a card. A solo game waits.
 * @param {State} state
 */
export function leaveTable({ near: { session } }) {
  const { game, ticket } = session;
  if (ticket && game?.traits.between_people && !ticket.watch) {
    sendCommand("leave", ticket.game, ticket.key);
  }
  session.leave();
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
 * @param {State} state
 * @param {() => ReturnType<typeof requestTicket>} findSeat
 */
async function sitDown({ device, near: { session } }, findSeat) {
  if (session.trouble === "connecting") return;
  session.leave("connecting");
  const answer = await findSeat();
  // The player may have gone home meanwhile, or been seated by a quick match.
  if (session.trouble !== "connecting" || session.isJoined) device.catchUp();
  else if ("ticket" in answer) session.join(answer.ticket);
  else session.leave(answer.trouble);
}

/**
 * Asks for a seat at a table. Someone who finds an invitation's seat taken may watch instead,
 * and someone who is in a game already goes back to it.
 * @param {"/api/games" | "/api/join" | "/api/friends/call"} path
 * @param {Record<string, unknown>} body
 * @returns {Promise<{ticket: Ticket} | {trouble: string}>}
 */
async function requestTicket(path, body) {
  // An earlier command goes first, or it could undo this.
  const late = new Promise((done) => setTimeout(done, COMMANDS_WITHIN_MS, "late"));
  if ((await Promise.race([flushCommands(), late])) === "late") return { trouble: "unreachable" };
  const reply = await ask(path, { method: "POST", body: JSON.stringify(body) });
  if ("answer" in reply) {
    forgetCommands(reply.answer.game);
    return { ticket: reply.answer };
  }
  if (reply.code === "in_a_game") return { ticket: { game: reply.detail, key: null } };
  if (reply.code === "seat_taken") {
    return { ticket: { game: reply.detail, key: null, watch: true, code: String(body.code) } };
  }
  return { trouble: troubleOf(reply) ?? "unreachable" };
}
