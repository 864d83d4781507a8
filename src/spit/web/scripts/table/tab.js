// What the page does when its tab is hidden or shown, and when the network comes or goes.
import { followTheServer } from "../game/returning.js";
/** @import { State } from "../game/state.js" */

/** @param {State} state */
export function followTheTab(state) {
  const { device, near } = state;
  addEventListener("online", () => followTheServer(state));
  addEventListener("offline", () => device.catchUp());
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) near.session.pause();
    else followTheServer(state);
    near.session.sendVisibility();
    state.changed();
  });
}
