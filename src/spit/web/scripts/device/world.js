// Time, chance and the passing of messages, for the tables on this device. As with the server's
// `World`, tests supply their own, in `spitWorld`.
import { afterFrame } from "../frames.js";
/** @import { RecordValue } from "../engine/records.js" */
/** @import { Room } from "../engine/table/room.js" */
/** @import { ClientMessage, ServerMessage } from "../protocol.js" */

/**
 * What has been posted and not yet delivered, the oldest first.
 * @type {(() => void)[]}
 */
const onTheWay = [];

const REAL = {
  /** The tables' clock, in ms. It never jumps, whatever is done to the device's date. */
  now: () => performance.now(),

  /**
   * Sets a timer on the tables' clock, and gives the function that cancels it.
   * @param {number} when
   * @param {() => void} callback
   */
  callAt(when, callback) {
    let isCancelled = false;
    // A move that waits for its frame goes first, so that the wait loses it no race.
    const ring = () => REAL.post(() => isCancelled || callback(), 0);
    const timer = setTimeout(ring, Math.ceil(when - performance.now()));
    return () => {
      isCancelled = true;
      clearTimeout(timer);
    };
  },

  random: () => crypto.getRandomValues(new Uint32Array(1))[0] / 2 ** 32,

  /**
   * The cards of a new game, given the pack that was shuffled for it.
   * @param {RecordValue} shuffled
   */
  deal: (shuffled) => shuffled,

  /**
   * Passes something between a seat and its table: in order, and never inside the caller. A card's
   * move waits for the frame that shows it, unless something that is posted later needs to pass.
   * @type {(deliver: () => void, seat: number, message?: ClientMessage | ServerMessage) => void}
   */
  post(deliver, _seat, message) {
    onTheWay.push(deliver);
    if (message?.type === "play" || message?.type === "move") afterFrame(deliverAll);
    else queueMicrotask(() => deliverUpTo(deliver));
  },

  /**
   * Is told of each table that opens.
   * @type {(room: Pick<Room, "nextWakeup">) => void}
   */
  observe: () => {},
};

/** Delivers all that is on its way, and the answers to it. */
function deliverAll() {
  while (onTheWay.length) onTheWay.shift()?.();
}

/** @param {() => void} last */
function deliverUpTo(last) {
  while (onTheWay.includes(last)) onTheWay.shift()?.();
}

/** @type {typeof REAL} */
export const world = { ...REAL, .../** @type {{spitWorld?: object}} */ (globalThis).spitWorld };
