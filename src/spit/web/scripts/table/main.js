// The table's page. It makes the one state and hands it to the listeners, which call actions on
// it. After each action the page is redrawn, and then it responds to the news.
import { table } from "../board/places.js";
import { readJson } from "../dom.js";
import { wakeAudioOnInput } from "../feedback/sound.js";
import { applySettings } from "../game/actions.js";
import { connectToServer } from "../game/socket.js";
import { createState } from "../game/state.js";
import { listenToKeyboard } from "../input/keyboard.js";
import { listenToPointers } from "../input/pointer.js";
import { listenToGivingUp } from "../panels/give-up.js";
import { listenToHome } from "../panels/home.js";
import { listenToIdentity } from "../panels/identity.js";
import { listenToInstall } from "../panels/install.js";
import { listenToInvitations } from "../panels/invitation.js";
import { listenToKeeping } from "../panels/keeping.js";
import { listenToMenus } from "../panels/menus.js";
import { listenToNotice } from "../panels/notice.js";
import { listenToOpponent } from "../panels/opponent.js";
import { listenToGameButtons } from "../panels/panels.js";
import { listenToQuickMatch } from "../panels/quick-match.js";
import { listenToReactions } from "../panels/reactions.js";
import { listenToRebinding } from "../panels/rebinding.js";
import { listenToResult } from "../panels/result.js";
import { listenToRulesForm } from "../panels/rules-form.js";
import { listenToSettingsForm } from "../panels/settings-form.js";
import { listenToSeating } from "../panels/shared-screen.js";
import { listenToSharing } from "../panels/sharing.js";
import { onSettingsChange } from "../settings.js";
import { followAddress } from "./address.js";
import { redraw } from "./redraw.js";
import { respond } from "./respond.js";
import { followTheTab } from "./tab.js";
import { listenForUpdates } from "../panels/updates.js";
import { listenForWaysHome } from "../panels/ways-home.js";

const state = createState({
  standing: readJson("#standing"),
  hasKeyboard: matchMedia("(hover: hover) and (pointer: fine)").matches,
  connectToServer: (ticket, listener) =>
    connectToServer(Number(table.dataset.protocol), ticket, listener),
  show(state, news) {
    redraw(state);
    respond(state, news);
  },
});

listenToPointers(state);
listenToKeyboard(state);
listenToHome(state);
listenToOpponent(state);
listenToRulesForm();
listenToSeating(state);
listenToInvitations(state);
listenToQuickMatch(state);
listenToGameButtons(state);
listenToGivingUp(state);
listenToIdentity(state);
listenToReactions(state);
listenToNotice(state);
listenToResult(state);
listenToSharing(state);
listenToSettingsForm(state);
listenToRebinding(state);
listenToMenus(state);
listenToKeeping(state);
listenToInstall(state);
listenForUpdates(state);
listenForWaysHome(state);
wakeAudioOnInput();
onSettingsChange(() => applySettings(state));
followTheTab(state);

followAddress(state);

// Until this is set, first.js takes any error for a failure to load.
document.documentElement.dataset.scripts = "ready";
