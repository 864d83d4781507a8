// Wires the table's page together. Followers hear news in this order, so the cards move first.
import { narrate } from "./announcer.js";
import { giveHints } from "./hints.js";
import { listenToKeys } from "./keyboard.js";
import { showKeys } from "./keys.js";
import { showPanels } from "./panels.js";
import { table } from "./places.js";
import { listenToPointers } from "./pointer.js";
import { offerSettings } from "./preferences.js";
import { drawEmptyScene, drawScene } from "./scene.js";
import { followWithSenses } from "./senses.js";
import { session } from "./session.js";
import { offerGames, startTutorial } from "./start.js";
import { keepTime } from "./timing.js";

session.follow(({ events, fresh }) => {
  const { state } = session;
  if (state) drawScene(state, { events, fresh, flips: state.phase === "race" && !session.turnsByHand });
  else drawEmptyScene();
});
listenToPointers();
offerGames();
showPanels();
giveHints();
narrate();
keepTime();
followWithSenses();
offerSettings();
showKeys();
listenToKeys();
document.addEventListener("visibilitychange", () => document.hidden && session.pause());

const wantsTutorial = new URLSearchParams(location.search).has("tutorial");
if (wantsTutorial) {
  history.replaceState(null, "", "/");
  startTutorial();
} else if (table.dataset.game) session.join({ game: table.dataset.game, key: null });
else session.leave();

document.documentElement.dataset.scripts = "ready";
