// The one redraw, which makes the whole page show the state.
import { drawLiveScene } from "../board/live-scene.js";
import { drawDeadline } from "../feedback/deadline.js";
import { drawHeldBack } from "../feedback/held-back.js";
import { drawHintMarks } from "../feedback/hints.js";
import { drawLead } from "../feedback/lead.js";
import { drawLesson } from "../feedback/lesson.js";
import { drawPlaceLabels } from "../feedback/place-labels.js";
import { drawStatus } from "../feedback/status.js";
import { drawStopwatch } from "../feedback/stopwatch.js";
import { drawAim } from "../input/aim.js";
import { drawKeyLabels } from "../input/key-labels.js";
import { drawGiveUp } from "../panels/give-up.js";
import { drawHome } from "../panels/home.js";
import { drawIdentity } from "../panels/identity.js";
import { drawInstallOffer } from "../panels/install.js";
import { drawInvitation, drawSeatButtons } from "../panels/invitation.js";
import { drawKeeping } from "../panels/keeping.js";
import { drawNameplates } from "../panels/nameplates.js";
import { drawNotice } from "../panels/notice.js";
import { drawOpponent } from "../panels/opponent.js";
import { drawPanels } from "../panels/panels.js";
import { drawQuickMatch } from "../panels/quick-match.js";
import { drawReactions } from "../panels/reactions.js";
import { drawRebinding } from "../panels/rebinding.js";
import { drawResult } from "../panels/result.js";
import { drawRulesForm } from "../panels/rules-form.js";
import { drawRulesSummary } from "../panels/rules-summary.js";
import { drawScoreCard } from "../panels/score-card.js";
import { drawSettingsForm } from "../panels/settings-form.js";
import { drawSeating } from "../panels/shared-screen.js";
import { drawFigures, drawNews, drawTip } from "../panels/summary.js";
import { drawUnfinished } from "../panels/unfinished.js";
/** @import { State } from "../game/state.js" */

/**
 * Each part reads the state and the settings, and writes only its own elements, so any order gives
 * the same page. The scene is first for speed alone: it measures the page, which is cheapest while
 * nothing else has changed it.
 * @type {((state: State) => void)[]}
 */
const PARTS = [
  drawLiveScene,
  drawAim,
  drawKeyLabels,
  drawPlaceLabels,
  drawHintMarks,
  drawHeldBack,
  drawStatus,
  drawLead,
  drawLesson,
  drawStopwatch,
  drawDeadline,
  drawNameplates,
  drawSeating,
  drawPanels,
  drawHome,
  drawOpponent,
  drawUnfinished,
  drawRulesForm,
  drawRulesSummary,
  drawInvitation,
  drawSeatButtons,
  drawIdentity,
  drawGiveUp,
  drawQuickMatch,
  drawNotice,
  drawResult,
  drawNews,
  drawScoreCard,
  drawFigures,
  drawTip,
  drawKeeping,
  drawInstallOffer,
  drawReactions,
  drawSettingsForm,
  drawRebinding,
];

/** @param {State} state */
export function redraw(state) {
  for (const draw of PARTS) draw(state);
}
