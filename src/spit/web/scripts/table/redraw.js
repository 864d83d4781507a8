// The one redraw, which makes the whole page show the state.
import { drawDeadline } from "../feedback/deadline.js";
import { drawLead } from "../feedback/lead.js";
import { drawLesson } from "../feedback/lesson.js";
import { drawStatus } from "../feedback/status.js";
import { drawHome } from "../panels/home.js";
import { drawIdentity } from "../panels/identity.js";
import { drawInstallOffer } from "../panels/install.js";
import { drawInvitation, drawSeatButtons } from "../panels/invitation.js";
import { drawKeeping } from "../panels/keeping.js";
import { drawOpponent } from "../panels/opponent.js";
import { drawTable } from "../panels/playing.js";
import { drawQuickMatch } from "../panels/quick-match.js";
import { drawReactions } from "../panels/reactions.js";
import { drawResult } from "../panels/result.js";
import { drawRulesForm } from "../panels/rules-form.js";
import { drawScoreCard } from "../panels/score-card.js";
import { drawSeating } from "../panels/shared-screen.js";
import { drawFigures, drawNews, drawTip } from "../panels/summary.js";
import { drawUnfinished } from "../panels/unfinished.js";
/** @import { State } from "../game/state.js" */

/** @type {((state: State) => void)[]} */
const PARTS = [
  drawTable,
  drawStatus,
  drawLead,
  drawLesson,
  drawDeadline,
  drawSeating,
  drawHome,
  drawOpponent,
  drawUnfinished,
  drawRulesForm,
  drawInvitation,
  drawSeatButtons,
  drawIdentity,
  drawQuickMatch,
  drawResult,
  drawNews,
  drawScoreCard,
  drawFigures,
  drawTip,
  drawKeeping,
  drawInstallOffer,
  drawReactions,
];

/** @param {State} state */
export function redraw(state) {
  for (const draw of PARTS) draw(state);
}
