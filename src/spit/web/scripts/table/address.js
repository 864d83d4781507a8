// What the page's address asks for, such as a friend's table or the daily deal.
import { table } from "../board/places.js";
import { readJson } from "../dom.js";
import { offerInvitation, playComputer, startGame } from "../game/actions.js";
import { changeSettings } from "../settings.js";
/** @import { News, State } from "../game/state.js" */

// From the server: the player's unfinished game, the CODE of /join/CODE and the ID of /watch/ID.
const { game: unfinished, code, watch } = table.dataset;
const query = new URLSearchParams(location.search);
const kind = ["tutorial", "daily"].find((name) => query.has(name));
const wantsSpeed = query.has("speed") && !unfinished;
/** A table that was opened for trying a position again. Its key comes after the #. */
const practice = query.get("table");

/**
 * Does what the address asks, which also draws the page for the first time.
 * @param {State} state
 */
export function followAddress(state) {
  const { session } = state.near;
  if (wantsSpeed) changeSettings({ rules: "speed" });
  if (kind) startGame(state, { kind });
  else if (wantsSpeed) playComputer(state);
  else if (code) offerInvitation(state, { code, rules: readJson("#invited-rules") });
  else if (watch) session.join({ game: watch, key: null, watch: true });
  else if (practice) session.join({ game: practice, key: location.hash.slice(1) || null });
  else if (unfinished) session.join({ game: unfinished, key: null });
  else state.changed();
}

/**
 * Resets the address once it has done its job, so that a reload returns to the game and does not
 * start another. A watched game and a practice table are found only by their address, and keep it.
 * @param {State} state
 * @param {News} news
 */
export function tidyAddress({ near }, { fresh }) {
  if (!(kind || wantsSpeed || code || watch || practice)) return;
  const { game, trouble, ticket } = near.session;
  const isStillNeeded = ticket?.watch || ticket?.game === practice;
  const hasLeft = !game && !trouble;
  if ((fresh && !isStillNeeded) || hasLeft) history.replaceState(null, "", "/");
}
