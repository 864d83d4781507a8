// Bringing the player back to their unfinished game when the page opens.
/** @import { Device } from "../device/device.js" */
/** @import { Ticket } from "./session.js" */
/** @import { News, State } from "./state.js" */

/** Where a tab notes the game that it sat at last. */
const LAST_TABLE = "spit.table";

/**
 * Opens what is known at once, then what the device has, and then what the server has, whenever it
 * first answers. It stops as soon as the player does something of their own.
 * @param {State} state
 */
export async function returnToGame(state) {
  const { device, near } = state;
  const { session } = near;
  const lastTable = withTabStorage((storage) => storage.getItem(LAST_TABLE));
  /** @type {Ticket | null} */
  let opened = null;

  function open() {
    const ticket = unfinishedGame(device, lastTable);
    const isAsOpened = session.isJoined ? !session.game?.update.seq : !session.trouble;
    const isUntouched = session.ticket === opened && isAsOpened && !state.search;
    if (isUntouched && ticket && ticket.game !== opened?.game) session.join((opened = ticket));
  }

  const table = device.standing?.table;
  if (!table) state.changed();
  else if (!table.can_wait) open();
  await device.refresh();
  open();
  await device.hasHeard;
  open();
}

/**
 * @param {State} state
 * @param {News} news
 */
export function noteTable({ near: { session } }, { fresh }) {
  if (!fresh || !session.game?.traits.kept) return;
  withTabStorage((storage) => storage.setItem(LAST_TABLE, String(session.ticket?.game)));
}

/**
 * A game that someone else is waiting for comes first, then the one that this tab was at, and then
 * this device's latest.
 * @param {Device} device
 * @param {unknown} lastTable
 * @returns {Ticket | null}
 */
function unfinishedGame({ standing, unfinished: [own] }, lastTable) {
  const table = standing?.table;
  const isServersFirst = table && (!table.can_wait || !own || table.game === lastTable);
  if (isServersFirst) return { game: table.game, key: null };
  return own ? { game: own.id, key: null, onDevice: true } : null;
}

/** @param {(storage: Storage) => unknown} work which is left undone if the storage is blocked */
function withTabStorage(work) {
  try {
    return work(sessionStorage);
  } catch {
    return null;
  }
}
