// The device's database, in IndexedDB. docs/developers/storage.md describes its format.
import { openDB } from "idb";
/** @import { IDBPDatabase } from "idb" */

const NAME = "spit";
const FORMAT = 1;
const STORES = ["games", "records", "facts"];
/** Some browsers neither open a database nor refuse to, and a game must not wait for that. */
const OPENS_WITHIN_MS = 3000;
const OVERDUE = new Error("the database has not opened");

/** @type {{opened: Promise<IDBPDatabase>, overdue: Promise<never>} | null} */
let connection = null;
/** @type {Promise<unknown>} */
let lastTurn = Promise.resolve();

/**
 * Runs some work on the database, after all the work that was asked for before. Work that fails is
 * run once more on a new connection, since iOS drops one in the background and does not say so.
 * @template T
 * @param {(database: IDBPDatabase) => Promise<T>} work
 * @param {() => void} [failed] runs instead if the storage is blocked, full or failing
 * @returns {Promise<T | undefined>} nothing if it failed
 */
export function withDatabase(work, failed) {
  const attempt = async () => {
    try {
      return await work(await connect());
    } catch (error) {
      // One that is overdue may yet open, and a new one would only be waited for again.
      if (error !== OVERDUE) disconnect();
      throw error;
    }
  };
  const turn = lastTurn
    .then(attempt)
    .catch(attempt)
    .catch(() => void failed?.());
  lastTurn = turn;
  return turn;
}

export function emptyDatabase() {
  return withDatabase((database) => Promise.all(STORES.map((store) => database.clear(store))));
}

function connect() {
  connection ??= {
    opened: open(),
    overdue: new Promise((_, reject) => setTimeout(reject, OPENS_WITHIN_MS, OVERDUE)),
  };
  return Promise.race([connection.opened, connection.overdue]);
}

function disconnect() {
  connection?.opened.then((database) => database.close()).catch(() => {});
  connection = null;
}

async function open() {
  const database = await openDB(NAME, FORMAT, {
    upgrade: (made) => STORES.forEach((store) => made.createObjectStore(store)),
    // A newer version of the page, in another tab, is waiting to change the format.
    blocking: () => database.close(),
  });
  return database;
}
