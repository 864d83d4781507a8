// Bringing the player back to their unfinished game when the page opens.
/** @import { Device } from "../device/device.js" */
/** @import { Ticket } from "./session.js" */
/** @import { State } from "./state.js" */

/**
 * Opens what is known at once, and then what the device and the server turn out to have. It stops
 * as soon as the player does something of their own.
 * @param {State} state
 * @param {Promise<void>} caughtUp settles when the device has heard from the server, or failed to
 */
export async function returnToGame(state, caughtUp) {
  const { device, near } = state;
  const { session } = near;
  /** @type {Ticket | null} */
  let opened = null;

  function open() {
    const ticket = unfinishedGame(device);
    const isWaiting = session.isJoined
      ? (session.game?.phase ?? "paused") === "paused"
      : !session.trouble;
    const isUntouched = session.ticket === opened && isWaiting && !state.search;
    if (isUntouched && ticket && ticket.game !== opened?.game) session.join((opened = ticket));
  }

  const table = device.standing?.table;
  if (!table) state.changed();
  else if (!table.can_wait) open();
  await device.refresh();
  open();
  await caughtUp;
  open();
}

/**
 * A game that others are waiting for comes first, and then this device's own.
 * @param {Device} device
 * @returns {Ticket | null}
 */
function unfinishedGame({ standing, unfinished: [own] }) {
  const table = standing?.table;
  if (table && !(table.can_wait && own)) return { game: table.game, key: null };
  return own ? { game: own.id, key: null, onDevice: true } : null;
}
