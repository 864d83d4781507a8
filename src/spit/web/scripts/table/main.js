// Wires the table's page together. Followers hear news in this order.
import { narrate } from "./announcer.js";
import { arrive } from "./arrival.js";
import { showDeadlines } from "./deadline.js";
import { giveHints } from "./hints.js";
import { offerHouseRules } from "./house.js";
import { offerInvitations } from "./invitation.js";
import { listenToKeys } from "./keyboard.js";
import { showKeys } from "./keys.js";
import { showPacing } from "./pacing.js";
import { showPanels } from "./panels.js";
import { showPeople } from "./people.js";
import { listenToPointers } from "./pointer.js";
import { offerSettings } from "./preferences.js";
import { offerQuickMatch } from "./seeking.js";
import { followWithSenses } from "./senses.js";
import { session } from "./session.js";
import { showScene } from "./stage.js";
import { offerGames } from "./start.js";
import { showTerms } from "./terms.js";
import { keepTime } from "./timing.js";
import { offerSharing } from "./together.js";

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
followWithSenses();
offerSettings();
showKeys();
listenToKeys();
document.addEventListener("visibilitychange", () => document.hidden && session.pause());

arrive();

document.documentElement.dataset.scripts = "ready";
