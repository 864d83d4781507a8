// Gathering what the result shows of a game: its figures, any new best, and a tip.
import { marksOf, newBests } from "../device/bests.js";
import { receipts } from "../device/outbox.js";
import { cardsHeld } from "../engine/rules/view.js";
import { ask } from "../http.js";
import { site } from "../site.js";
import { sendCommand } from "./pending-commands.js";
import { savedGameOf } from "./queries.js";
/** @import { Bests } from "../device/bests.js" */
/** @import { Reply } from "../http.js" */
/** @import { Summary } from "../protocol.js" */
/** @import { News, State } from "./state.js" */

/**
 * @typedef {object} Recap What is known of the game on the table.
 * @property {string} game
 * @property {Bests} earlier the player's bests before it ended
 * @property {Summary | null} summary
 * @property {string | null} storedAs its id on the server, once the server has it
 */

/**
 * Keeps the recap level with the game. The device's own figures come at once.
 * @param {State} state
 */
export function updateRecap(state) {
  const { game, ticket } = state.near.session;
  if (!game || !ticket) return;
  if (state.recap?.game !== ticket.game) {
    state.recap = { game: ticket.game, earlier: state.device.bests, summary: null, storedAs: null };
  }
  if (!game.update.result) state.recap.earlier = state.device.bests;
  else if (ticket.onDevice) state.recap.summary ??= state.device.tables.summaryOf(ticket.game);
}

/**
 * Fetches the summary of a game that has ended, once, as soon as the server has stored it.
 * @param {State} state
 * @param {News} news
 */
async function loadSummary(state, { fromDevice }) {
  const { recap, device, near } = state;
  const { game, ticket, outcome } = near.session;
  if (!game?.update.result || !ticket || game.isWatching || !game.traits.kept) return;
  if (!recap || recap.storedAs) return;
  if (game.traits.between_people && outcome?.called_off !== null) return;
  const receipt = receipts.get(ticket.game);
  // Another tab may have sent it, and then there is no receipt here.
  const isSent = receipt || (fromDevice && game.update.ms > 0 && !savedGameOf(state));
  if (ticket.onDevice && !(isSent && site.hasServer)) return;
  recap.storedAs = receipt?.id ?? ticket.game;
  if (!ticket.onDevice) device.catchUp();
  /** @type {Reply<Summary>} */
  const reply = await ask(`/api/games/${recap.storedAs}/summary?seat=${game.seat}`);
  // If that fails, the result stands without it.
  if ("answer" in reply) recap.summary = reply.answer;
  state.changed();
}

/**
 * The marks of the game on the table, once they are known. One that is refused sets none.
 * @param {State} state
 */
export function marksSet(state) {
  const [{ recap }, { game }] = [state, state.near.session];
  if (!game?.update.result || !recap?.summary || savedGameOf(state)?.refusal) return null;
  const { highlights, relaxed } = recap.summary;
  const lead = cardsHeld(game.view, 1) - cardsHeld(game.view, 0);
  return marksOf(game.setup, game.update.result, highlights, relaxed, lead);
}

/**
 * Which of them are new personal bests.
 * @param {State} state
 */
export function bestsSet(state) {
  const marks = marksSet(state);
  return marks && state.recap && newBests(state.recap.earlier, marks);
}

/**
 * The address of the replay of the game on the table, once the server has it.
 * @param {State} state
 */
export function replayOf({ recap, near }) {
  return recap?.storedAs ? `/games/${recap.storedAs}?seat=${near.session.game?.seat}` : null;
}

/**
 * The summary of the game on the table, unless it is no one player's.
 * @param {State} state
 */
export function summaryOf({ recap, near }) {
  const { game } = near.session;
  const isPersonal =
    game && !(game.isWatching || game.traits.shared_screen || game.traits.scripted);
  return isPersonal && game.update.result ? (recap?.summary ?? null) : null;
}

/**
 * Tells the server once the player has seen the outcome of a game between people.
 * @param {State} state
 */
export function confirmOutcome({ near, app }) {
  const { game, ticket, outcome } = near.session;
  if (app.isPartial) return;
  if (outcome && ticket && game?.phase === "over" && !game.isWatching && !document.hidden) {
    sendCommand("told", ticket.game, ticket.key);
  }
}

export default { respond: [loadSummary, confirmOutcome] };
