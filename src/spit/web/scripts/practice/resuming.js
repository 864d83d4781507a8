// Returning to a kept game after a reload, or to its result after a look at something else.
import { lastTable } from "../game/memory.js";
import { isComingBack, returnToResult } from "../game/returning.js";
/** @import { SavedGame } from "../device/storage.js" */
/** @import { State } from "../game/state.js" */

/**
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
