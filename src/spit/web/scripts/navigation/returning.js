// Bringing the player back to where they were when the page opens, and keeping note of that.
import { lastTable, leaveTable } from "../session/actions.js";
import {
  flushCommands,
  hasCommand,
  hasPendingCommand,
  sendCommand,
} from "../session/pending-commands.js";
import { startSearch } from "../session/search.js";
import { canRejoinAfter } from "../session/troubles.js";
import { site } from "../site.js";
/** @import { Device } from "../device/device.js" */
/** @import { SavedGame } from "../device/storage.js" */
/** @import { LastTable } from "../session/actions.js" */
/** @import { Ticket } from "../session/session.js" */
/** @import { News, State } from "../session/state.js" */

/**
 * The game that the player has asked to carry on, until its table answers.
 * @type {Ticket | null}
 */
let resuming = null;

/**
 * Opens what is known at once, then what the device has, and then what the server has, whenever it
 * first answers. It stops as soon as the player does something of their own.
 * @param {State} state
 */
export async function returnToGame(state) {
  const { device, near } = state;
  const { session } = near;
  const last = lastTable.read();
  /** @type {Ticket | null} */
  let opened = null;

  function open() {
    const [place, ticket] = [placeOf(device), unfinishedGame(device, last)];
    const isAsOpened = session.isJoined ? !session.game?.update.seq : !session.trouble;
    if (session.ticket !== opened || !isAsOpened || state.search) return;
    if (place?.tournament) joinUrgentGame(state);
    else if (place?.name === "seeking") {
      session.leave();
      startSearch(state, place.whole, place.id);
    } else if (ticket && ticket.game !== opened?.game) {
      session.join((opened = ticket), ticket.game === last?.ticket?.game ? last.offerUntil : 0);
    }
  }

  if (last?.withPeople || (placeOf(device) && !last?.ticket?.onDevice)) open();
  else if (!last) state.changed();
  await device.refresh();
  open();
  await device.firstCatchUp;
  open();
  state.changed();
}

/**
 * Shows again the result of the solo game that this tab was at, and says whether there is one.
 * @param {State} state
 */
export function returnToResult(state) {
  const { ticket, ended } = lastTable.read() ?? {};
  if (!ticket || !ended) return false;
  if (ended.whole) state.device.tables.prepare(ended.whole);
  state.recap = { game: ticket.game, earlier: ended.earlier, summary: null, storedAs: null };
  state.near.session.join(ticket);
  return true;
}

/**
 * Opens a solo game that was put aside, and ends its pause.
 * @param {State} state
 * @param {Ticket} ticket
 */
export function resumeGame({ near }, ticket) {
  near.session.join((resuming = ticket));
}

/**
 * Goes to a game in which someone is waiting for the player, whatever else the page was doing.
 * @param {State} state
 * @returns {boolean} whether there is one
 */
export function joinUrgentGame(state) {
  const [place, { session }] = [placeOf(state.device), state.near];
  if (!place || place.can_wait) return false;
  if (place.tournament && !location.pathname.endsWith(place.tournament)) {
    location.assign(`${site.home}tournaments/${place.tournament}`);
    return true;
  }
  state.invitation = null;
  const { game, ticket, isJoined } = session;
  const isAmongPeople = isJoined && !ticket?.watch && game?.traits.between_people !== false;
  const isThere = isAmongPeople && (game?.phase !== "over" || ticket?.game === place.id);
  if (!isThere) session.join({ game: place.id, key: null });
  return true;
}

/**
 * Asks the server where the player is, for a page that may have missed a change, and goes there
 * if that is urgent or the page has nothing else on.
 * @param {State} state
 */
export async function followTheServer(state) {
  const { device, near } = state;
  const { session } = near;
  const { ticket } = session;
  await flushCommands();
  const caughtUp = device.nextCatchUp();
  device.catchUp();
  await caughtUp;
  const hasMovedOn = session.ticket !== ticket || session.trouble || state.search;
  if (hasMovedOn || document.hidden || joinUrgentGame(state)) return;
  const place = placeOf(device);
  const isIdle = !state.invitation && (session.game?.phase ?? "over") === "over";
  const isElsewhere = !session.game || place?.id !== ticket?.game;
  if ((place?.name === "inviting" || place?.name === "table") && isIdle && isElsewhere) {
    session.join({ game: place.id, key: null });
  }
}

/**
 * Leaves the table for the start, or for wherever the server then has the player.
 * @param {State} state
 */
export function goBack(state) {
  leaveTable(state);
  if (!state.near.session.ticket?.onDevice) followTheServer(state);
}

/**
 * Notes the table for a reload, and tells the server once the player has seen its outcome.
 * @param {State} state
 * @param {News} news
 */
export function rememberTable({ device, recap, near: { session } }, { fresh, offered, entered }) {
  const { game, ticket, outcome, offerUntil, trouble } = session;
  const isPutOut = trouble && trouble !== "connecting" && !session.isJoined;
  if (isPutOut && !canRejoinAfter(trouble)) lastTable.write(null);
  if (!game || !ticket || game.isWatching) return;
  if ((fresh || offered) && game.traits.kept) {
    lastTable.write({ ticket, withPeople: game.traits.between_people, offerUntil });
  }
  if (entered === "over" && recap && !game.traits.between_people) {
    const ended = { whole: device.tables.wholeOf(ticket.game), earlier: recap.earlier };
    lastTable.write({ ticket, withPeople: false, offerUntil: 0, ended });
  }
  if (fresh && ticket === resuming) session.resume();
  if (fresh) resuming = null;
  if (outcome && game.phase === "over" && !document.hidden) {
    sendCommand("told", ticket.game, ticket.key);
  }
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
 * A game that someone is waiting for comes first, then the one that this tab was at, and then any
 * other among people. The rest are offered on the home screen.
 * @param {Device} device
 * @param {LastTable | null} last
 * @returns {Ticket | null}
 */
function unfinishedGame(device, last) {
  const [place, lastGame] = [placeOf(device), last?.ticket?.game];
  const own = device.unfinished.find(({ id }) => id === lastGame);
  if (place && place.name !== "seeking" && !(place.can_wait && own)) {
    return { game: place.id, key: last?.withPeople ? last.ticket.key : null };
  }
  if (last?.withPeople && !hasCommand(last.ticket.game, "leave")) return last.ticket;
  if (own) return { game: own.id, key: null, onDevice: true };
  const onServer = device.overview?.tables.find(({ game }) => game === lastGame);
  return onServer ? { game: onServer.game, key: null } : null;
}

/** Whether the player has only changed the language, or come back with the browser's button. */
export function isComingBack() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return new URLSearchParams(location.search).has("lang") || visit?.type === "back_forward";
}

/**
 * Pauses when the tab is hidden, and catches up when it is shown or the network comes or goes.
 * @param {State} state
 */
export function followTheTab(state) {
  const { device, near } = state;
  addEventListener("online", () => followTheServer(state));
  addEventListener("offline", () => device.catchUp());
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) near.session.pause();
    else followTheServer(state);
    near.session.sendVisibility();
    state.changed();
  });
}

/**
 * On a practice page, returns to its game after a reload, or to its result after a look elsewhere.
 * @param {State} state
 * @param {(game: SavedGame) => boolean} belongsHere
 */
export async function resumeIfAny(state, belongsHere) {
  const { device, near } = state;
  const last = lastTable.read();
  await device.refresh();
  if (near.session.ticket) return;
  const game = device.unfinished.find(({ id }) => id === last?.ticket?.game);
  const ended = last?.ended?.whole?.game;
  if (game && belongsHere(game)) near.session.join({ game: game.id, key: null, onDevice: true });
  else if (ended && belongsHere(ended) && isComingBack()) returnToResult(state);
}
