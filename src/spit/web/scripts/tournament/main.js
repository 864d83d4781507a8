// A tournament's page. It has a table of its own, so that no load comes between two games.
import { readJson } from "../dom.js";
import { drawDeadline, warnOfDeadline } from "../feedback/deadline.js";
import { drawLead } from "../feedback/lead.js";
import { drawStatus } from "../feedback/status.js";
import { keepAwake } from "../feedback/wake-lock.js";
import { createState } from "../game/state.js";
import { drawTable, listenAtTable, respondAtTable } from "../panels/playing.js";
import { warnOfHold } from "../panels/rules-summary.js";
import { callToGame, drawAroundGame } from "./around-game.js";
import { Entry } from "./entry.js";
import { drawHall, listenToHall } from "./hall.js";
import { drawOrganiser, followOrganisersLink, listenToOrganiser } from "./organiser.js";
import { drawProjector, listenToProjector } from "./projector.js";
/** @import { News } from "../game/state.js" */

/** @type {{id: string, code: string | null}} */
const { id, code } = readJson("#tournament");

const state = createState(null, (_, news) => show(news));
const entry = new Entry(state, id, new URLSearchParams(location.search).has("projector"));

/** @param {News} news */
function show(news) {
  drawTable(state);
  drawStatus(state);
  drawLead(state);
  drawDeadline(state);
  drawAroundGame(state, entry);
  if (!state.near.session.game) drawHall(entry, code);
  drawOrganiser(entry);
  drawProjector(state, entry);

  respondAtTable(state, news);
  warnOfDeadline();
  warnOfHold(state);
  callToGame(entry);
  keepAwake(state, entry.standings !== null && entry.standings.stage !== "over");
  queueMicrotask(() => entry.moveOn());
}

listenAtTable(state);
listenToHall(state, entry, code);
listenToOrganiser(entry);
listenToProjector(state, entry);
document.addEventListener("visibilitychange", () => {
  if (document.hidden) state.near.session.pause();
  state.changed();
});

state.changed();
followOrganisersLink(entry).then(() => entry.connect());
// Until this is set, first.js takes any error for a failure to load.
document.documentElement.dataset.scripts = "ready";
