// The browser's Back button and the links to the home screen. From a solo game, both put it aside.
import { findAll } from "../../dom.js";
import { goBack } from "../../navigation/returning.js";
import { site } from "../../site.js";
/** @import { News, State } from "../../session/state.js" */

/** Marks the entry in the history that a game adds, so that Back stays on this page. */
const AT_TABLE = "at table";

/** @param {State} state */
export function listenForWaysHome(state) {
  const { session } = state.near;
  const isOver = () => session.game?.phase === "over";
  for (const link of findAll(`a[href="${site.home}"]`)) {
    link.addEventListener("click", (event) => {
      if (!(isSolo(state) || isOver()) || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      link.closest("details")?.removeAttribute("open");
      goBack(state);
    });
  }
  listenForBack(state);
}

/** @param {State} state */
export function listenForBack(state) {
  addEventListener("popstate", (event) => {
    if (event.state === AT_TABLE || location.hash) return;
    // Otherwise the entry is left from an earlier game, and the player means the page before.
    if (isSolo(state)) goBack(state);
    else history.back();
  });
}

/**
 * Adds the entry when a solo game opens. A position from a replay has that to go back to.
 * @param {State} state
 * @param {News} news
 */
export function prepareWayHome(state, { fresh }) {
  const isFromReplay = state.near.session.game?.traits.starts_paused;
  if (fresh && isSolo(state) && !isFromReplay && history.state !== AT_TABLE) {
    history.pushState(AT_TABLE, "");
  }
}

/** @param {State} state */
function isSolo({ near }) {
  return near.session.game?.traits.between_people === false;
}
