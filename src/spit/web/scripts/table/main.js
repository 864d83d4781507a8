// Wires the table's page together. Followers hear news in this order.
import { narrate } from "./announcer.js";
import { arrive } from "./arrival.js";
import { showDeadlines } from "./deadline.js";
import { giveHints } from "./hints.js";
import { offerInvitations } from "./invitation.js";
import { listenToKeys } from "./keyboard.js";
import { showKeys } from "./keys.js";
import { showPanels } from "./panels.js";
import { showPeople } from "./people.js";
import { listenToPointers } from "./pointer.js";
import { offerSettings } from "./preferences.js";
import { drawEmptyScene, drawScene } from "./scene.js";
import { offerQuickMatch } from "./seeking.js";
import { followWithSenses } from "./senses.js";
import { session } from "./session.js";
import { offerGames } from "./start.js";
import { keepTime } from "./timing.js";

showPeople();
session.follow(({ events, fresh }) => {
  const { state } = session;
  if (!state) return drawEmptyScene();
  const flips = (/** @type {number} */ stack) => state.isTurning(stack) || (state.phase === "race" && !state.isWatching && !session.turnsByHand);
  drawScene(state, { events, fresh, flips });
});
listenToPointers();
offerGames();
offerInvitations();
offerQuickMatch();
showPanels();
giveHints();
narrate();
keepTime();
showDeadlines();
followWithSenses();
offerSettings();
showKeys();
listenToKeys();
document.addEventListener("visibilitychange", () => document.hidden && session.pause());

arrive();

document.documentElement.dataset.scripts = "ready";
