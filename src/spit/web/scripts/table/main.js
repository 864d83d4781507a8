// The table's page. It makes the one state and hands it to the listeners, which call actions on
// it. After each action the page is redrawn, and then it responds to the news.
import { readJson } from "../dom.js";
import { followTheTab } from "../game/returning.js";
import { createState } from "../game/state.js";
import { listenToHome } from "../panels/home.js";
import { listenToIdentity } from "../panels/identity.js";
import { listenToInstall } from "../panels/install.js";
import { listenToInvitations } from "../panels/invitation.js";
import { listenToKeeping } from "../panels/keeping.js";
import { listenToOpponent } from "../panels/opponent.js";
import { listenAtTable } from "../panels/playing.js";
import { listenToQuickMatch } from "../panels/quick-match.js";
import { listenToReactions } from "../panels/reactions.js";
import { listenToResult } from "../panels/result.js";
import { listenToRulesForm } from "../panels/rules-form.js";
import { listenToSeating } from "../panels/shared-screen.js";
import { listenToSharing } from "../panels/sharing.js";
import { listenForUpdates } from "../panels/updates.js";
import { listenForWaysHome } from "../panels/ways-home.js";
import { followAddress } from "./address.js";
import { redraw } from "./redraw.js";
import { respond } from "./respond.js";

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
