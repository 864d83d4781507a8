// Seats the player at a drill, whose table speaks the same messages as any other.
import { newId } from "../../device/new-game.js";
import { world } from "../../device/world.js";
import { Drill } from "../../engine/drills/drill.js";
/** @import { DrillGame } from "../../engine/drills/drill.js" */
/** @import { SeatMessage } from "../../protocol.js" */
/** @import { Listener, Transport } from "../../session/session.js" */
/** @import { State } from "../../session/state.js" */

/**
 * @param {State} state
 * @param {DrillGame} game
 * @param {number} [limitMs]
 */
export function sitAtDrill({ near }, game, limitMs) {
  near.session.join({
    game: newId(),
    key: null,
    onDevice: true,
    connect: (_, listener) => transportTo(new Drill(game, world.now(), limitMs), listener),
  });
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
