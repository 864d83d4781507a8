// What every page with a table has: the cards, their input and feedback, and the panels and
// settings that go with any game. A page adds its own screens to each of these three.
import { drawLiveScene, playLiveEffects } from "../../board/live-scene.js";
import { runCountdown } from "../../hud/countdown.js";
import { drawHeldBack } from "../../hud/held-back.js";
import { drawHintMarks, scheduleHint } from "../../hud/hints.js";
import { drawNameplates } from "../../hud/nameplates.js";
import { remarkOn } from "../../hud/remarks.js";
import { playCuesFor, wakeAudioOnInput } from "../../hud/sound.js";
import { drawStopwatch } from "../../hud/stopwatch.js";
import { scheduleAutoSpit } from "../../input/auto-spit.js";
import { drawAim } from "../../input/controller.js";
import { drawKeyLabels } from "../../input/key-labels.js";
import { listenToKeyboard } from "../../input/keyboard.js";
import { listenToPointers, putBackStaleCards } from "../../input/pointer.js";
import { onSettingsChange } from "../../settings.js";
import { narrate } from "../../speech/narration.js";
import { drawPlaceLabels } from "../../speech/place-labels.js";
import { drawSettingsForm, listenToSettingsForm } from "../settings/form.js";
import { drawRebinding, listenToRebinding } from "../settings/rebinding.js";
import { drawGiveUp, listenToGivingUp } from "./give-up.js";
import { listenToMenus } from "./menus.js";
import { drawNotice, listenToNotice } from "./notice.js";
import { drawPanels, followPanel, listenToGameButtons } from "./panels.js";
import { drawRulesSummary } from "./rules-summary.js";
/** @import { News, State } from "../../session/state.js" */

/** @param {State} state */
export function listenAtTable(state) {
  listenToPointers(state);
  listenToKeyboard(state);
  listenToGameButtons(state);
  listenToGivingUp(state);
  listenToNotice(state);
  listenToRebinding(state);
  listenToSettingsForm(state);
  listenToMenus(state);
  wakeAudioOnInput();
  onSettingsChange(() => {
    for (const { session } of state.players) session.sendOptions();
    state.changed();
  });
}

/**
 * Each part reads the state and the settings, and writes only its own elements, so any order gives
 * the same page. The scene is first for speed alone: it measures the page, which is cheapest while
 * nothing else has changed it.
 * @param {State} state
 */
export function drawTable(state) {
  drawLiveScene(state);
  drawAim(state);
  drawKeyLabels(state);
  drawPlaceLabels(state);
  drawHintMarks(state);
  drawHeldBack(state);
  drawStopwatch(state);
  drawNameplates(state);
  drawPanels(state);
  drawRulesSummary(state);
  drawGiveUp(state);
  drawNotice(state);
  drawSettingsForm(state);
  drawRebinding(state);
}

/**
 * @param {State} state
 * @param {News} news
 */
export function respondAtTable(state, news) {
  playLiveEffects(state);
  putBackStaleCards();
  followPanel(state);
  remarkOn(state, news);
  playCuesFor(state, news);
  // On a shared screen both sessions hear the table, and these should follow it only once.
  if (news.player === state.near) {
    narrate(state, news);
    runCountdown(state, news);
    scheduleAutoSpit(state, news);
  }
  scheduleHint(state);
  // A game that begins or goes on in a hidden tab would be played by the computer alone.
  if (news.updated && document.hidden) news.player?.session.pause();
}
