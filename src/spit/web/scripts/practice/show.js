// What follows each change on this page: the redraw, and then what happens only once. They are the
// parts of table/redraw.js and table/respond.js that a player alone needs.
import { drawLiveScene, playLiveEffects } from "../board/live-scene.js";
import { findAll } from "../dom.js";
import { runCountdown } from "../feedback/countdown.js";
import { drawHeldBack, scheduleRelease } from "../feedback/held-back.js";
import { drawHintMarks, scheduleHint } from "../feedback/hints.js";
import { narrate } from "../feedback/narration.js";
import { drawPlaceLabels } from "../feedback/place-labels.js";
import { remarkOn } from "../feedback/remarks.js";
import { playCuesFor } from "../feedback/sound.js";
import { drawStatus } from "../feedback/status.js";
import { drawStopwatch, scheduleStopwatch } from "../feedback/stopwatch.js";
import { noteTable } from "../game/returning.js";
import { loadSummary } from "../game/summary.js";
import { drawAim } from "../input/aim.js";
import { scheduleAutoSpit } from "../input/auto-spit.js";
import { drawKeyLabels } from "../input/key-labels.js";
import { putBackStaleCards } from "../input/pointer.js";
import { drawGiveUp } from "../panels/give-up.js";
import { drawKeeping, warnOfLoss } from "../panels/keeping.js";
import { drawNameplates } from "../panels/nameplates.js";
import { drawNotice } from "../panels/notice.js";
import { drawPanels, followPanel } from "../panels/panels.js";
import { drawRebinding } from "../panels/rebinding.js";
import { drawRulesSummary } from "../panels/rules-summary.js";
import { drawSettingsForm } from "../panels/settings-form.js";
import { updateBetweenGames } from "../panels/updates.js";
import { prepareWayHome } from "../panels/ways-home.js";
import { site } from "../site.js";
/** @import { News, State } from "../game/state.js" */
/** @import { Mode } from "./mode.js" */

const PARTS = [
  drawLiveScene,
  drawAim,
  drawKeyLabels,
  drawPlaceLabels,
  drawHintMarks,
  drawHeldBack,
  drawStopwatch,
  drawNameplates,
  drawPanels,
  drawRulesSummary,
  drawGiveUp,
  drawNotice,
  drawKeeping,
  drawSettingsForm,
  drawRebinding,
];

/** @type {((state: State, news: News) => void)[]} */
const RESPONSES = [
  playLiveEffects,
  putBackStaleCards,
  followPanel,
  remarkOn,
  playCuesFor,
  narrate,
  runCountdown,
  scheduleAutoSpit,
  loadSummary,
  warnOfLoss,
  updateBetweenGames,
  scheduleHint,
  scheduleRelease,
  scheduleStopwatch,
];

/**
 * @param {State} state
 * @param {Mode} mode
 * @param {News} news
 */
export function show(state, mode, news) {
  const { session } = state.near;
  // A person who is waiting for the player is met at the table's own page.
  if (session.game?.traits.between_people) return location.assign(site.home);
  mode.follow(news);
  // The board is laid out by the kind of drill, which the scene has to find when it measures.
  document.body.dataset.drill = session.game?.view.rules.drill ?? "";
  for (const draw of PARTS) draw(state);
  drawStatus(state, mode.status?.());
  mode.draw();

  for (const respond of RESPONSES) respond(state, news);
  if (!session.game?.view.rules.drill) noteTable(state, news);
  // A moment from a replay has that to go back to.
  if (!location.hash) prepareWayHome(state, news);
  if (!session.game || news.fresh) pointLanguageLinks();
  mode.respond?.(news);
  if (news.updated && document.hidden) session.pause();
}

/** Points the language links at this very page, which its kept copy cannot know. */
function pointLanguageLinks() {
  for (const link of /** @type {HTMLAnchorElement[]} */ (findAll(".languages a"))) {
    const asked = new URLSearchParams(location.search);
    asked.set("lang", link.hreflang);
    link.href = `${site.hasServer ? location.pathname : link.pathname}?${asked}${location.hash}`;
  }
}
