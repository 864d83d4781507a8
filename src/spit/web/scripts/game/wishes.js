// Wishes to stop, give up or go on. Each is repeated until the server confirms it, through drops
// and reloads, so the page can act at once as if it had been granted.
import { onTabNews } from "../device/tabs.js";
import { ask } from "../http.js";
import { remembered } from "../remembered.js";

/**
 * @typedef {object} Wish
 * @property {"stop" | "resign" | "leave" | "told"} what
 * @property {string} id the search or the game
 * @property {string | null} key
 * @property {number} [grantedAt]
 */

const RETRY_MS = [500, 1000, 2000, 4000];
/** A granted wish is kept this long, for a page that was asked for just before it was granted. */
const KEPT_MS = 60_000;

/** @type {ReturnType<typeof remembered<Wish[]>>} */
const stored = remembered("spit.wishes");
const read = () => (Array.isArray(stored.read()) ? (stored.read() ?? []) : []);

/** Those of this page and of the pages before it. Other tabs send their own. */
let wishes = read().filter(isWorthKeeping);
let sending = Promise.resolve();

onTabNews(({ type }) => type === "cleared" && (wishes = []));

/**
 * @param {Wish["what"]} what
 * @param {string} id
 * @param {string | null} [key]
 */
export function wish(what, id, key = null) {
  if (hasWished(id, what)) return;
  wishes.push({ what, id, key });
  save();
  allGranted();
}

/**
 * @param {string} id
 * @param {...Wish["what"]} whats
 */
export function hasWished(id, ...whats) {
  return wishes.some((each) => each.id === id && whats.includes(each.what));
}

/**
 * Whether some wish has yet to be confirmed.
 * @param {string} [id] only one about this search or game
 */
export function isWishing(id) {
  return wishes.some((each) => !each.grantedAt && (id ?? each.id) === each.id);
}

/**
 * Forgets the granted wishes about a game that the player has sat down at anew.
 * @param {string} id
 */
export function forgetWishes(id) {
  wishes = wishes.filter((each) => each.id !== id || !each.grantedAt);
  save(id);
}

/** Sends what waits, and settles once all of it has been confirmed, however late. */
export function allGranted() {
  sending = sending.then(send);
  return sending;
}

async function send() {
  for (let next, failures = 0; (next = wishes.find((each) => !each.grantedAt));) {
    const body = JSON.stringify(next);
    const reply = await ask("/api/wishes", { method: "POST", body, keepalive: true });
    if ("answer" in reply || reply.code === "malformed") {
      next.grantedAt = Date.now();
      save();
    } else {
      const wait = RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)];
      await new Promise((done) => setTimeout(done, wait * (0.5 + Math.random())));
    }
  }
}

/** @param {string} [forgotten] */
function save(forgotten) {
  const others = read().filter(({ id, what }) => id !== forgotten && !hasWished(id, what));
  const all = [...others, ...wishes].filter(isWorthKeeping);
  stored.write(all.length ? all : null);
}

/** @param {Wish} wish */
function isWorthKeeping(wish) {
  return Boolean(wish?.id) && (!wish.grantedAt || Math.abs(Date.now() - wish.grantedAt) < KEPT_MS);
}
