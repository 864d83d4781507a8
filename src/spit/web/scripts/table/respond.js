// What happens once after a change, and is no part of drawing it: animation, sound, speech, focus,
// timers and requests. It runs after the redraw. Nothing here may call `state.changed()` at once;
// a timer or an answer may call it later.
import { callPlayer, keepAwake } from "../feedback/calling.js";
import { scheduleDeadline, scheduleWaits } from "../feedback/deadline.js";
import { followTheServer, rememberTable } from "../game/returning.js";
import { followWaiting } from "../game/search.js";
import { loadSummary } from "../game/summary.js";
import { noteInstallOffer } from "../panels/install.js";
import { warnOfLoss } from "../panels/keeping.js";
import { tellWhatWasMissed } from "../panels/missed.js";
import { respondAtTable } from "../panels/playing.js";
import { showReaction } from "../panels/reactions.js";
import { warnOfHold } from "../panels/rules-summary.js";
import { updateBetweenGames } from "../panels/updates.js";
import { prepareWayHome } from "../panels/ways-home.js";
import { tidyAddress } from "./address.js";
/** @import { News, State } from "../game/state.js" */

/**
 * @param {State} state
 * @param {News} news
 */
export function respond(state, news) {
  respondAtTable(state, news);
  // A search or an invitation can be answered with a game that the player is in already.
  if (news.fresh && state.near.session.game?.traits.in_tournament) followTheServer(state);

  if (news.player === state.near) {
    showReaction(state, news);
    tidyAddress(state, news);
    prepareWayHome(state, news);
  }

  if (news.player !== state.far) rememberTable(state, news);
  tellWhatWasMissed(state);
  callPlayer(state);
  keepAwake(state);
  warnOfHold(state);
  loadSummary(state, news);
  followWaiting(state);
  warnOfLoss(state);
  noteInstallOffer(state);
  updateBetweenGames(state, news);
  scheduleDeadline(state);
  scheduleWaits(state);
}
