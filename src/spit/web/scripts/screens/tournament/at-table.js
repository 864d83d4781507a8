// The orders that are given from a table: a player's break, and an organiser's pause and options.
// In a race they lie in the menu, where no stray tap reaches them.
import { find, onAction, setText } from "../../dom.js";
import { guard } from "../../guard.js";
import { showDialogs } from "../../navigation/showing.js";
import { say } from "../../words.js";
import { noteFailedOrder } from "./table-clock.js";
/** @import { Feature } from "../../session/features.js" */
/** @import { State } from "../../session/state.js" */
/** @import { Entry } from "./entry.js" */

const [inMenu, atResult] = [find("#break-item"), find("#break-at-result")];

/** @param {Entry} entry */
function listenAtTable(entry) {
  /** @type {(what: string, body?: object) => Promise<void>} */
  const order = async (what, body) => {
    showDialogs([]);
    await entry.order(what, body);
    if (entry.refusal) noteFailedOrder();
  };
  onAction("toggle-break", () => {
    guard(find("#over-panel"));
    order("rest", { resting: !entry.you?.is_resting });
  });
  onAction("pause-at-table", () => order("pause"));
  onAction("resume-at-table", () => order("resume"));
  onAction("options-at-table", () => {
    showDialogs([]);
    find('[data-opens="manage"]').click();
  });
}

/**
 * @param {State} state
 * @param {Entry} entry
 */
function drawBreak({ near: { session } }, { standings, you, row }) {
  const isOn = standings?.stage === "running" || standings?.stage === "paused";
  const hasGamesToCome = isOn && standings.terms.format === "timed" && you?.left_ms !== 0;
  inMenu.hidden = !(hasGamesToCome && row && row.doing !== "missing");
  atResult.hidden = inMenu.hidden || Boolean(session.game?.isWatching);
  const rest = row?.game ? "at_table.rest" : "tournament.rest";
  setText(find("button", inMenu), say(you?.is_resting ? "at_table.play_on" : rest));
  setText(atResult, say(you?.is_resting ? "at_table.play_on" : "tournament.rest"));
}

/**
 * @param {Entry} entry
 * @returns {Feature}
 */
export default (entry) => ({
  listen: () => listenAtTable(entry),
  draw: (state) => drawBreak(state, entry),
});
