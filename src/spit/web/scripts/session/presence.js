// Follows the tab as it is hidden and shown, and the network as it goes and comes.
/** @import { News, State } from "./state.js" */

/** @param {State} state */
function listenToTheTab(state) {
  const { device, near } = state;
  for (const type of ["online", "offline"]) addEventListener(type, () => device.catchUp());
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) near.session.pause();
    else device.refresh().then(() => device.catchUp());
    near.session.sendVisibility();
    state.changed();
  });
}

/**
 * A game that begins or goes on in a hidden tab would be played by the computer alone.
 * @param {State} _
 * @param {News} news
 */
function pauseIfHidden(_, { updated, player }) {
  if (updated && document.hidden) player?.session.pause();
}

export default { listen: listenToTheTab, respond: pauseIfHidden };
