// Commands to stop, give up or leave. Each is repeated until the server confirms it, through drops
// and reloads, so the page can act at once as if it had been carried out.
import { onTabNews } from "../device/tabs.js";
import { ask, retryDelay } from "../http.js";
import { remembered } from "../remembered.js";

/**
 * @typedef {object} Command
 * @property {"stop" | "resign" | "leave" | "told" | "decline"} what
 * @property {string} id the search or the game
 * @property {string | null} key
 * @property {number} [grantedAt] when the server confirmed it
 */

/** A confirmed command is kept this long, for a page that was asked for just before that. */
const KEPT_MS = 60_000;

/** @type {ReturnType<typeof remembered<Command[]>>} */
const stored = remembered("spit.wishes");
const read = () => (Array.isArray(stored.read()) ? (stored.read() ?? []) : []);

/** Those of this page and of the pages before it. Other tabs send their own. */
let commands = read().filter(isWorthKeeping);
let sending = Promise.resolve();

onTabNews(({ type }) => type === "cleared" && (commands = []));

/**
 * @param {Command["what"]} what
 * @param {string} id
 * @param {string | null} [key]
 */
export function sendCommand(what, id, key = null) {
  if (hasCommand(id, what)) return;
  commands.push({ what, id, key });
  save();
  flushCommands();
}

/**
 * @param {string} id
 * @param {...Command["what"]} whats
 */
export function hasCommand(id, ...whats) {
  return commands.some((each) => each.id === id && whats.includes(each.what));
}

/**
 * Whether some command has yet to be confirmed.
 * @param {string} [id] only one about this search or game
 */
export function hasPendingCommand(id) {
  return commands.some((each) => !each.grantedAt && (id ?? each.id) === each.id);
}

/**
 * Forgets the confirmed commands about a game that the player has sat down at anew.
 * @param {string} id
 */
export function forgetCommands(id) {
  commands = commands.filter((each) => each.id !== id || !each.grantedAt);
  save(id);
}

/** Sends what waits, and settles once all of it has been confirmed, however late. */
export function flushCommands() {
  sending = sending.then(send);
  return sending;
}

async function send() {
  for (let next, retries = 0; (next = commands.find((each) => !each.grantedAt));) {
    const body = JSON.stringify(next);
    const reply = await ask("/api/wishes", { method: "POST", body, keepalive: true });
    if ("answer" in reply || reply.code === "malformed") {
      next.grantedAt = Date.now();
      save();
    } else {
      await new Promise((done) => setTimeout(done, retryDelay(retries++, 300, 4000)));
    }
  }
}

/** @param {string} [forgotten] */
function save(forgotten) {
  const others = read().filter(({ id, what }) => id !== forgotten && !hasCommand(id, what));
  const all = [...others, ...commands].filter(isWorthKeeping);
  stored.write(all.length ? all : null);
}

/** @param {Command} command */
function isWorthKeeping(command) {
  return (
    Boolean(command?.id) &&
    (!command.grantedAt || Math.abs(Date.now() - command.grantedAt) < KEPT_MS)
  );
}
