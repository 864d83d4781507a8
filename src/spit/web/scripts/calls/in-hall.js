// Calls as a feature of a tournament's page, which takes its players to their games by itself.
import atTable, { table } from "./at-table.js";
import { listenForCalls, loadCalls } from "./loader.js";
/** @import { Feature } from "../session/features.js" */
/** @import { Hall } from "./calls.js" */

/**
 * @param {Hall & {isProjector: boolean}} hall
 * @returns {Feature}
 */
export default (hall) =>
  // Nobody plays at the projector's table, so a call leads away from it.
  hall.isProjector
    ? { listen: () => listenForCalls() }
    : {
        listen(state) {
          atTable.listen(state);
          table.hall = hall;
        },
        respond(state) {
          if (hall.row) loadCalls(table);
          atTable.respond(state);
        },
      };
