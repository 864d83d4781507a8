// Taking up the server's copies of games that went further on another of the player's devices.
import { RecordError } from "../engine/records.js";
import { Game } from "../engine/table/game.js";
import { ask } from "../http.js";
import { remembered } from "../remembered.js";
import { listGames, loadGame, markGame, newClaim, removeGame } from "./storage.js";
import { leadIn } from "./table.js";
/** @import { Reply } from "../http.js" */
/** @import { CopyContent, Overview, StoredCopy } from "../protocol.js" */
/** @import { Tables } from "./tables.js" */

const MOST_DISCARDED = 30;

/**
 * The games that were last thrown away. The server may have a copy of one, or be about to get it.
 * @type {ReturnType<typeof remembered<string[]>>}
 */
const discarded = remembered("spit.discarded");

/**
 * Removes a game from the device. Its copy goes when the device next catches up.
 * @param {string} id
 */
export async function discardGame(id) {
  if ((await loadGame(id))?.game.actions) {
    discarded.write([id].concat(discarded.read() ?? []).slice(0, MOST_DISCARDED));
  }
  await removeGame(id);
}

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
    if (isDiscarded(id)) await ask(`/api/device/copies/${id}`, { method: "DELETE" });
    if (!(await isBehind(id, length))) continue;
    /** @type {Reply<StoredCopy>} */
    const reply = await ask(`/api/device/copies/${id}`);
    const played = "answer" in reply && playable(reply.answer.content);
    if (!played) continue;
    const { setup, relaxed, record, answers, left_for: leftFor } = reply.answer.content;
    const [actions, startedAt] = [record.actions.length, Date.now() - reply.answer.started_ms_ago];
    const claim = await newClaim();
    if (!(await isBehind(id, actions)) || tables.isInPlay(id)) continue;
    const game = { id, setup, claim, actions, relaxed, startedAt, ending: null, copied: actions };
    const { facing, sitters } = games.find((own) => own.id === id) ?? {};
    await tables.replace({
      game: { ...game, answers, leftFor, facing, sitters, lead: leadIn(played), refusal: null },
      record,
    });
  }
}

/** @param {string} id */
function isDiscarded(id) {
  return String(discarded.read()).includes(id);
}

/**
 * Whether this device lacks a game, has less of it, or has it only damaged.
 * @param {string} id
 * @param {number} actions
 */
async function isBehind(id, actions) {
  const own = (await loadGame(id))?.game;
  if (isDiscarded(id)) return false;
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
