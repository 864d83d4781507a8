// Tells the player, once, what became of the games that ended while they were away.
import { find, make } from "../../dom.js";
import { guard } from "../../guard.js";
import { hasCommand, sendCommand } from "../../session/pending-commands.js";
import { panelOf } from "../../session/queries.js";
import { isolated, say } from "../../words.js";
import { ratingNews, reasonFor } from "../../session/outcomes.js";
/** @import { Missed } from "../../protocol.js" */
/** @import { State } from "../../session/state.js" */

/** The panels over which it can be said without getting in the way of a game. */
const AT_REST = ["start", "pause", "accept", "invite", "seek"];

const dialog = /** @type {HTMLDialogElement} */ (find("#missed"));

/** @param {State} state */
function tellWhatWasMissed(state) {
  const isAtRest = AT_REST.includes(panelOf(state) ?? "");
  if (dialog.open && !isAtRest && state.near.session.game) dialog.close();
  const missed = state.device.overview?.missed ?? [];
  const untold = missed.filter(({ outcome }) => !hasCommand(outcome.game, "told"));
  if (!untold.length || !isAtRest || document.hidden || document.querySelector("dialog[open]")) {
    return;
  }
  find("ul", dialog).replaceChildren(...untold.map(makeRow));
  dialog.showModal();
  guard(dialog);
  for (const { outcome } of untold) {
    sendCommand("told", outcome.game);
    sendCommand("leave", outcome.game);
  }
}

/** @param {Missed} missed */
function makeRow({ outcome, seat, opponent }) {
  const name = opponent ?? say("online.guest");
  const verdict = outcome.called_off ? "off" : outcome.winner === seat ? "won" : "lost";
  const title = say(`missed.${verdict === "off" && !opponent ? "off_alone" : verdict}`, {
    name: isolated(name),
  });
  const lines = [reasonFor(outcome, seat, () => name), ratingNews(outcome.ratings[seat])];
  return make(
    "li",
    "",
    make("b", "", title),
    ...lines.filter(Boolean).map((line) => make("p", "", line)),
  );
}

export default { respond: tellWhatWasMissed };
