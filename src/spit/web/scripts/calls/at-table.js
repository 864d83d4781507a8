// Calls as a feature of a page with a table.
import { playCue } from "../hud/sound.js";
import { navigate } from "../navigation/journey.js";
import { screenOf } from "../navigation/showing.js";
import { flushCommands, forgetCommands, sendCommand } from "../session/pending-commands.js";
import { listenForCalls, loadCalls } from "./loader.js";
/** @import { State } from "../session/state.js" */
/** @import { Table } from "./calls.js" */

/** @type {Table} */
export let table;

/** @param {State} state */
function listen(state) {
  table = { state, screenOf, navigate, playCue, flushCommands, forgetCommands, sendCommand };
  listenForCalls(table);
}

/** @param {State} state */
function respond({ search, device, near }) {
  if (search || near.session.company || device.overview?.awaits_call) loadCalls(table);
  table.onChange?.();
}

export default { listen, respond };
