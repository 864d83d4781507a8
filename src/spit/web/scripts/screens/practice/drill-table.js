// Seats the player at a drill, whose table speaks the same messages as any other.
import { newId } from "../../device/new-game.js";
import { world } from "../../device/world.js";
import { Drill } from "../../engine/drills/drill.js";
/** @import { DrillGame, Played } from "../../engine/drills/drill.js" */
/** @import { SeatMessage } from "../../protocol.js" */
/** @import { Listener, Transport } from "../../session/session.js" */
/** @import { State } from "../../session/state.js" */

/**
 * @typedef {Played & {id: string}} Sitting A drill as far as it has come. Its result is counted
 *   under its id, and so only once, however many tabs take it up.
 */

/**
 * @param {State} state
 * @param {DrillGame} game as it was dealt
 * @param {number} [limitMs]
 * @param {Played & {id?: string}} [earlier] where to take it up
 * @returns {() => Sitting}
 */
export function sitAtDrill({ near }, game, limitMs, earlier) {
  const [id, drill] = [earlier?.id ?? newId(), new Drill(game, world.now(), limitMs, earlier)];
  near.session.join({
    game: id,
    key: null,
    onDevice: true,
    connect: (_, listener) => transportTo(drill, listener),
  });
  return () => ({ id, ...drill.played(world.now()) });
}

/**
 * @param {Drill} drill
 * @param {Listener} listener
 * @returns {Transport}
 */
function transportTo(drill, listener) {
  let [isClosed, cancelAlarm] = [false, () => {}];

  function advance() {
    cancelAlarm();
    if (isClosed) return;
    for (const message of drill.advance(world.now())) {
      world.post(() => isClosed || listener.hear(message), 0, message);
    }
    if (drill.nextWakeup < Infinity) cancelAlarm = world.callAt(drill.nextWakeup, advance);
  }

  world.observe(drill);
  advance();
  return {
    send(message) {
      const receive = () => {
        if (!isClosed) drill.receive(/** @type {SeatMessage} */ (message), world.now());
        advance();
      };
      world.post(receive, 0, message);
    },
    close() {
      isClosed = true;
      cancelAlarm();
    },
  };
}
