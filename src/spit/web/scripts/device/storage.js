// The games that this device holds. What cannot be stored stays in memory while the page is open.
import { KINDS } from "../engine/constants.js";
import { forgetAll } from "../remembered.js";
import { withDatabase } from "./database.js";
import { onTabNews } from "./tabs.js";
import { Unsaved } from "./unsaved.js";
/** @import { IDBPDatabase } from "idb" */
/** @import { RecordValue } from "../engine/records.js" */
/** @import { Overview, PlayedGame, Refusal, Setup } from "../protocol.js" */
/** @import { Bests } from "./bests.js" */

/**
 * @typedef {object} SavedGame All of a game but its record, which is stored apart as it is large.
 * @property {string} id
 * @property {Setup} setup
 * @property {number} claim rises each time a tab opens a game. The tab with the highest one owns
 *   this game, and the games' claims put them in the order of play without trusting the date
 * @property {number} actions how many the record has
 * @property {boolean} relaxed whether any of the race was at the relaxed pace
 * @property {number} startedAt by the device's clock, in ms since 1970
 * @property {Ending | null} ending
 * @property {string} [answers] the challenge that it is a try at
 * @property {string} [leftFor] the friend who is to race it
 * @property {boolean} [facing] two on one screen sit face to face. Only this device knows it
 * @property {string[]} [sitters] the ids of those two in the family, which only this device knows
 * @property {number} [lead] how many fewer cards seat 0 holds
 * @property {number} [copied] how many actions the server's copy has
 * @property {number} [failures] how often the server has broken down over it
 * @property {Refusal | null} [refusal] why it is no longer sent
 */

/**
 * @typedef {object} Ending
 * @property {number} at by the device's clock
 * @property {boolean} won by seat 0
 * @property {Omit<PlayedGame, "game"> | null} played what auto level learns from it, if anything
 * @property {Bests} [marks] what it adds to the player's bests
 */

/** @typedef {{game: SavedGame, record: RecordValue}} WholeGame */

export const FACTS = /** @type {const} */ ([
  "played",
  "bests",
  "friends",
  "me",
  "drills",
  "coaching",
  "install-offered",
]);

/** @type {Map<string, WholeGame>} */
const unstored = new Map();
/** @type {Map<string, unknown>} */
const unstoredFacts = new Map();
/** @type {Unsaved<WholeGame>} */
const unsaved = new Unsaved("spit.unsaved-game");

for (const whole of unsaved.leftOver) if (whole.game?.id) saveGame(whole, { isNew: true });

onTabNews(({ type }) => {
  if (type !== "cleared") return;
  for (const map of [unstored, unstoredFacts]) map.clear();
  // Each tab has a session storage of its own.
  forgetAll();
});

/** The ids of the games that would be lost with the page. */
export function onlyInMemory() {
  return [...unstored.keys()];
}

/** Every game, in the order in which they were last opened. */
export async function listGames() {
  /** @type {SavedGame[]} */
  const stored = (await withDatabase((database) => database.getAll("games"))) ?? [];
  const inMemory = [...unstored.values()].map(({ game }) => game);
  // A kind that only a newer version knows is left for that version.
  const readable = stored.filter((game) => Object.hasOwn(KINDS, game?.setup?.kind));
  const games = [...readable.filter(({ id }) => !unstored.has(id)), ...inMemory];
  return games.sort((a, b) => a.claim - b.claim);
}

/** A claim that beats all so far. Its fraction decides between two tabs that claim at once. */
export async function newClaim() {
  return Math.floor((await listGames()).at(-1)?.claim ?? 0) + 1 + Math.random();
}

/**
 * @param {string} id
 * @returns {Promise<WholeGame | null>}
 */
export async function loadGame(id) {
  const stored = await withDatabase(async (database) => {
    const reading = database.transaction(["games", "records"]);
    const [game, record] = await Promise.all(
      ["games", "records"].map((store) => reading.objectStore(store).get(id)),
    );
    return game ? { game, record } : null;
  });
  return unstored.get(id) ?? stored ?? null;
}

/**
 * Saves a game, if need be in memory, unless another tab has claimed, finished or removed it.
 * @param {WholeGame} whole
 * @param {{isNew?: boolean}} [options] a new game is saved though it is not there yet
 * @returns {Promise<"saved" | "claimed" | "gone">}
 */
export async function saveGame(whole, { isNew = false } = {}) {
  const { game, record } = whole;
  const { id } = game;
  unsaved.note(id, whole);
  const outcome = await withDatabase(
    async (database) => {
      const written = await writeGame(database, whole, isNew);
      unsaved.drop(id, whole);
      return written;
    },
    () => unstored.set(id, { game: { ...unstored.get(id)?.game, ...game }, record }),
  );
  return outcome ?? "saved";
}

/**
 * @param {IDBPDatabase} database
 * @param {WholeGame} whole
 * @param {boolean} isNew
 */
async function writeGame(database, { game, record }, isNew) {
  const { id } = game;
  const writing = database.transaction(["games", "records"], "readwrite");
  const done = writing.done;
  done.catch(() => {});
  /** @type {SavedGame | undefined} */
  const stored = await writing.objectStore("games").get(id);
  const isThisEnding = game.ending && stored?.ending?.at === game.ending.at;
  if (stored ? stored.ending && !isThisEnding : !isNew && !unstored.has(id)) return "gone";
  if (stored && stored.claim > game.claim) return "claimed";
  // A tab that opens takes up the saves that are under way in others, so one can come twice.
  if (stored?.claim === game.claim && stored.actions > game.actions) return "saved";
  // The record goes first: if it does not fit, the game is not stored without it.
  await writing.objectStore("records").put(record, id);
  await writing.objectStore("games").put({ ...stored, ...unstored.get(id)?.game, ...game }, id);
  await done;
  unstored.delete(id);
  return "saved";
}

/**
 * Notes how the sending of a game stands.
 * @param {string} id
 * @param {Pick<SavedGame, "copied" | "failures" | "refusal">} marks
 */
export async function markGame(id, marks) {
  const inMemory = unstored.get(id);
  if (inMemory) inMemory.game = { ...inMemory.game, ...marks };
  await withDatabase(async (database) => {
    const { store, done } = database.transaction("games", "readwrite");
    const mark = store.get(id).then((game) => game && store.put({ ...game, ...marks }, id));
    await Promise.all([mark, done]);
  });
}

/** @param {string} id */
export async function removeGame(id) {
  unsaved.drop(id);
  await withDatabase(async (database) => {
    const writing = database.transaction(["games", "records"], "readwrite");
    const removals = ["games", "records"].map((store) => writing.objectStore(store).delete(id));
    await Promise.all([...removals, writing.done]);
  });
  unstored.delete(id);
}

/**
 * Drops what only this tab has of a game.
 * @param {string} id
 */
export function forgetUnstored(id) {
  unstored.delete(id);
}

/**
 * @param {(typeof FACTS)[number]} name
 * @returns {Promise<any>}
 */
export async function readFact(name) {
  const stored = await withDatabase((database) => database.get("facts", name));
  return unstoredFacts.get(name) ?? stored;
}

/**
 * Keeps the part of the server's word that is needed with no network.
 * @param {Overview} overview
 */
export function keepOverview(overview) {
  const names = /** @type {const} */ (["played", "bests", "friends", "me"]);
  return Promise.all(names.map((name) => keepFact(name, overview[name])));
}

/**
 * @param {Parameters<typeof readFact>[0]} name
 * @param {unknown} value
 */
export async function keepFact(name, value) {
  await withDatabase(
    async (database) => {
      await database.put("facts", value, name);
      unstoredFacts.delete(name);
    },
    () => unstoredFacts.set(name, value),
  );
}
