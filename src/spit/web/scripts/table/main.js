// The table's page. It makes the one state and hands it to the listeners, which call actions on
// it. After each action the page is redrawn, and then it responds to the news.
import { readJson } from "../dom.js";
import { callPlayer } from "../feedback/calling.js";
import { drawDeadline, scheduleWaits, warnOfDeadline } from "../feedback/deadline.js";
import { drawLead } from "../feedback/lead.js";
import { drawLesson } from "../feedback/lesson.js";
import { drawStatus } from "../feedback/status.js";
import { keepAwake } from "../feedback/wake-lock.js";
import { followTheServer, followTheTab, rememberTable } from "../game/returning.js";
import { followWaiting } from "../game/search.js";
import { createState } from "../game/state.js";
import { loadSummary } from "../game/summary.js";
import { drawHome, listenToHome } from "../panels/home.js";
import { drawIdentity, listenToIdentity } from "../panels/identity.js";
import { drawInstallOffer, listenToInstall, noteInstallOffer } from "../panels/install.js";
import { drawInvitation, drawSeatButtons, listenToInvitations } from "../panels/invitation.js";
import { drawKeeping, listenToKeeping, warnOfLoss } from "../panels/keeping.js";
import { tellWhatWasMissed } from "../panels/missed.js";
import { drawOpponent, listenToOpponent } from "../panels/opponent.js";
import { drawTable, listenAtTable, respondAtTable } from "../panels/playing.js";
import { drawQuickMatch, listenToQuickMatch } from "../panels/quick-match.js";
import { drawReactions, listenToReactions, showReaction } from "../panels/reactions.js";
import { drawResult, listenToResult } from "../panels/result.js";
import { drawRulesForm, listenToRulesForm } from "../panels/rules-form.js";
import { warnOfHold } from "../panels/rules-summary.js";
import { drawScoreCard } from "../panels/score-card.js";
import { drawSeating, listenToSeating } from "../panels/shared-screen.js";
import { listenToSharing } from "../panels/sharing.js";
import { drawFigures, drawNews, drawTip } from "../panels/summary.js";
import { drawUnfinished } from "../panels/unfinished.js";
import { listenForUpdates, updateBetweenGames } from "../panels/updates.js";
import { listenForWaysHome, prepareWayHome } from "../panels/ways-home.js";
import { followAddress, tidyAddress } from "./address.js";
/** @import { News, State } from "../game/state.js" */

const state = createState(readJson("#overview"), (state, news) => {
  redraw(state);
  respond(state, news);
});

listenAtTable(state);
listenToHome(state);
listenToOpponent(state);
listenToRulesForm();
listenToSeating(state);
listenToInvitations(state);
listenToQuickMatch(state);
listenToIdentity(state);
listenToReactions(state);
listenToResult(state);
listenToSharing(state);
listenToKeeping(state);
listenToInstall(state);
listenForUpdates(state);
listenForWaysHome(state);
followTheTab(state);

followAddress(state);

// Until this is set, first.js takes any error for a failure to load.
document.documentElement.dataset.scripts = "ready";

/**
 * Makes the whole page show the state.
 * @param {State} state
 */
function redraw(state) {
  drawTable(state);
  drawStatus(state);
  drawLead(state);
  drawLesson(state);
  drawDeadline(state);
  drawSeating(state);
  drawHome(state);
  drawOpponent(state);
  drawUnfinished(state);
  drawRulesForm(state);
  drawInvitation(state);
  drawSeatButtons(state);
  drawIdentity(state);
  drawQuickMatch(state);
  drawResult(state);
  drawNews(state);
  drawScoreCard(state);
  drawFigures(state);
  drawTip(state);
  drawKeeping(state);
  drawInstallOffer(state);
  drawReactions(state);
}

/**
 * Does what happens once after a change, and is no part of drawing it: animation, sound, speech,
 * focus, timers and requests. Nothing here may call `state.changed()` at once; a timer or an answer
 * may call it later.
 * @param {State} state
 * @param {News} news
 */
function respond(state, news) {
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
  warnOfDeadline();
  scheduleWaits(state);
}
