// The table's page. It makes the one state and hands it to the listeners, which call actions on
// it. After each action the page is redrawn, and then it responds to the news.
import { readJson } from "../dom.js";
import { callPlayer } from "../hud/calling.js";
import { drawDeadline, scheduleWaits, warnOfDeadline } from "../hud/deadline.js";
import { drawLead } from "../hud/lead.js";
import { drawLesson } from "../hud/lesson.js";
import { drawReactions, listenToReactions, showReaction } from "../hud/reactions.js";
import { drawStatus } from "../hud/status.js";
import { keepAwake } from "../hud/wake-lock.js";
import { followTheServer, followTheTab, rememberTable } from "../navigation/returning.js";
import { drawHome, listenToHome } from "../screens/home/home.js";
import { tellWhatWasMissed } from "../screens/home/missed.js";
import { drawOpponent, listenToOpponent } from "../screens/home/opponent.js";
import { drawRulesForm, listenToRulesForm } from "../screens/home/rules-form.js";
import { drawSeating, listenToSeating } from "../screens/home/seating.js";
import { drawUnfinished } from "../screens/home/unfinished.js";
import { drawIdentity, listenToIdentity } from "../screens/lobby/identity.js";
import {
  drawInvitation,
  drawSeatButtons,
  listenToInvitations,
} from "../screens/lobby/invitation.js";
import { drawQuickMatch, listenToQuickMatch } from "../screens/lobby/quick-match.js";
import { drawFigures, drawNews, drawTip } from "../screens/result/figures.js";
import { drawInstallOffer, listenToInstall, noteInstallOffer } from "../screens/result/install.js";
import { drawResult, listenToResult } from "../screens/result/result.js";
import { drawScoreCard } from "../screens/result/score-card.js";
import { listenToSharing } from "../screens/result/sharing.js";
import { followAddress, tidyAddress } from "../screens/table/address.js";
import { drawKeeping, listenToKeeping, warnOfLoss } from "../screens/table/keeping.js";
import { drawTable, listenAtTable, respondAtTable } from "../screens/table/playing.js";
import { warnOfHold } from "../screens/table/rules-summary.js";
import { listenForUpdates, updateBetweenGames } from "../screens/table/updates.js";
import { listenForWaysHome, prepareWayHome } from "../screens/table/ways-home.js";
import { loadSummary } from "../session/recap.js";
import { followWaiting } from "../session/search.js";
import { createState } from "../session/state.js";
/** @import { News, State } from "../session/state.js" */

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
