// Wires the table's page together. Followers hear news in this order.
import { narrate } from "../feedback/announcer.js";
import { arrive } from "./address.js";
import { showDeadlines } from "../feedback/deadline.js";
import { giveHints } from "../feedback/hints.js";
import { offerHouseRules } from "../panels/rules-form.js";
import { offerInvitations } from "../panels/invitation.js";
import { listenToKeys } from "../input/keyboard.js";
import { showKeys } from "../input/key-labels.js";
import { showPacing } from "../feedback/held-back.js";
import { showPanels } from "../panels/panels.js";
import { showPeople } from "../panels/nameplates.js";
import { listenToPointers } from "../input/pointer.js";
import { offerSettings } from "../panels/settings-form.js";
import { offerQuickMatch } from "../panels/quick-match.js";
import { followWithSound } from "../feedback/sound.js";
import { session } from "../game/session.js";
import { showScene } from "../board/live-scene.js";
import { offerGames } from "../panels/home.js";
import { showTerms } from "../panels/rules-summary.js";
import { keepTime } from "../feedback/countdown.js";
import { offerSharing } from "../panels/shared-screen.js";

offerSharing();
showPeople();
showScene();
showTerms();
listenToPointers();
offerGames();
offerHouseRules();
offerInvitations();
offerQuickMatch();
showPanels();
giveHints();
narrate();
keepTime();
showPacing();
showDeadlines();
followWithSound();
offerSettings();
showKeys();
listenToKeys();
document.addEventListener("visibilitychange", () => document.hidden && session.pause());

arrive();

document.documentElement.dataset.scripts = "ready";
