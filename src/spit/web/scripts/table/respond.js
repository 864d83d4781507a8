// What happens once after a change, and is no part of drawing it: animation, sound, speech, focus,
// timers and requests. It runs after the redraw. Nothing here may call `state.changed()` at once;
// a timer or an answer may call it later.
import { playLiveEffects } from "../board/live-scene.js";
import { callPlayer, keepAwake } from "../feedback/calling.js";
import { runCountdown } from "../feedback/countdown.js";
import { scheduleDeadline } from "../feedback/deadline.js";
import { scheduleRelease } from "../feedback/held-back.js";
import { scheduleHint } from "../feedback/hints.js";
import { narrate } from "../feedback/narration.js";
import { remarkOn } from "../feedback/remarks.js";
import { playCuesFor } from "../feedback/sound.js";
import { scheduleStopwatch } from "../feedback/stopwatch.js";
import { scheduleWaits } from "../feedback/waits.js";
import { noteTable } from "../game/returning.js";
import { loadSummary } from "../game/summary.js";
import { followWaiting } from "../game/waiting.js";
import { scheduleAutoSpit } from "../input/auto-spit.js";
import { putBackStaleCards } from "../input/pointer.js";
import { noteInstallOffer } from "../panels/install.js";
import { warnOfLoss } from "../panels/keeping.js";
import { tellWhatWasMissed } from "../panels/missed.js";
import { followPanel } from "../panels/panels.js";
import { showReaction } from "../panels/reactions.js";
import { warnOfHold } from "../panels/rules-summary.js";
import { tidyAddress } from "./address.js";
import { updateBetweenGames } from "../panels/updates.js";
import { prepareWayHome } from "../panels/ways-home.js";
/** @import { News, State } from "../game/state.js" */

/**
 * @param {State} state
 * @param {News} news
 */
export function respond(state, news) {
  playLiveEffects(state);
  putBackStaleCards();
  followPanel(state);
  remarkOn(state, news);
  playCuesFor(state, news);

  // On a shared screen both sessions hear the table, and these should follow it only once.
  if (news.player === state.near) {
    narrate(state, news);
    runCountdown(state, news);
    showReaction(state, news);
    scheduleAutoSpit(state, news);
    tidyAddress(state, news);
    prepareWayHome(state, news);
  }

  if (news.player !== state.far) noteTable(state, news);
  tellWhatWasMissed(state);
  callPlayer(state);
  keepAwake(state);
  warnOfHold(state);
  loadSummary(state, news);
  followWaiting(state);
  warnOfLoss(state);
  noteInstallOffer(state);
  updateBetweenGames(state, news);
  scheduleHint(state);
  scheduleRelease(state);
  scheduleDeadline(state);
  scheduleStopwatch(state);
  scheduleWaits(state);
  // A game that begins or goes on in a hidden tab would be played by the computer alone.
  if (news.updated && document.hidden) news.player?.session.pause();
}
