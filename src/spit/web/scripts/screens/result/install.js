// The offer to install the app. It is made once, under the result of a game that was played out.
import { keepFact } from "../../device/storage.js";
import { find, onAction } from "../../dom.js";
import { panelOf } from "../../session/queries.js";
import { lookEarned } from "./rewards.js";
/** @import { State } from "../../session/state.js" */

const button = find('[data-action="install"]');

/** @param {State} state */
function listenToInstall(state) {
  onAction("install", () => {
    state.app.install?.();
    state.app.install = null;
    state.changed();
  });
}

/** @param {State} state */
function drawInstallOffer(state) {
  button.toggleAttribute("hidden", !isOffering(state));
}

/**
 * Remembers that the offer has been made, so that no later game repeats it.
 * @param {State} state
 */
function noteInstallOffer(state) {
  if (state.app.offeredAfter || !isOffering(state)) return;
  state.app.offeredAfter = state.near.session.ticket?.game ?? null;
  keepFact("install-offered", true);
}

/** @param {State} state */
function isOffering(state) {
  const { install, offeredAfter } = state.app;
  const { game, ticket } = state.near.session;
  if (!install || !game || !ticket?.onDevice || panelOf(state) !== "over") return false;
  // There is room for one offer, so this one waits for a game that earns no look.
  if (lookEarned(state)) return false;
  const wasPlayedOut = game.traits.kept && game.update.result?.reason !== "resigned";
  return wasPlayedOut && (offeredAfter ?? ticket.game) === ticket.game;
}

export default { listen: listenToInstall, draw: drawInstallOffer, respond: noteInstallOffer };
