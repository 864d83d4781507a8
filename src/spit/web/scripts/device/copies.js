// Taking up the server's copies of games that went further on another of the player's devices.
import { RecordError } from "../engine/records.js";
import { Game } from "../engine/table/game.js";
import { ask } from "../http.js";
import { listGames, loadGame, markGame, newClaim } from "./storage.js";
import { leadIn } from "./table.js";
/** @import { Reply } from "../http.js" */
/** @import { CopyContent, Overview, StoredCopy } from "../protocol.js" */
/** @import { Tables } from "./tables.js" */

/**
 * Brings this device's unfinished games level with the server's copies. The longer version wins.
 * @param {Overview["copies"]} lengths
 * @param {Tables} tables
 */
export async function takeUpCopies(lengths, tables) {
  const games = await listGames();
  for (const { id, ending, copied = 0 } of games) {
    // A copy that has gone is sent again, and so we learn if the game has ended elsewhere.
    if (!ending && copied !== (lengths[id] ?? 0)) await markGame(id, { copied: lengths[id] ?? 0 });
  }
  for (const [id, length] of Object.entries(lengths).reverse()) {
    if (!(await isBehind(id, length))) continue;
    /** @type {Reply<StoredCopy>} */
    const reply = await ask(`/api/device/copies/${id}`);
    const played = "answer" in reply && playable(reply.answer.content);
    if (!played) continue;
    const { setup, relaxed, record, answers } = reply.answer.content;
    const [actions, startedAt] = [record.actions.length, Date.now() - reply.answer.started_ms_ago];
    const claim = await newClaim();
    if (!(await isBehind(id, actions)) || tables.isInPlay(id)) continue;
    const game = { id, setup, claim, actions, relaxed, startedAt, ending: null, copied: actions };
    const facing = games.find((own) => own.id === id)?.facing;
    await tables.replace({
      game: { ...game, answers, facing, lead: leadIn(played), refusal: null },
      record,
    });
  }
}

/**
 * Whether this device lacks a game, has less of it, or has it only damaged.
 * @param {string} id
 * @param {number} actions
 */
async function isBehind(id, actions) {
  const own = (await loadGame(id))?.game;
  return !own || (!own.ending && (own.actions < actions || Boolean(own.refusal)));
}

/**
 * A copy's game, or null if it cannot be played on. The server does not replay a copy, and a
 * newer version of the page may have made it.
 * @param {CopyContent} content
 */
function playable({ setup, record }) {
  try {
    const game = new Game(record, setup);
    return game.result ? null : game;
  } catch (error) {
    if (error instanceof RecordError) return null;
    throw error;
  }
}
