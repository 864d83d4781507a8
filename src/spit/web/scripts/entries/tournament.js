// A tournament's page. It has a table of its own, so that no load comes between two games.
import { readJson } from "../dom.js";
import { drawDeadline, warnOfDeadline } from "../hud/deadline.js";
import { drawLead } from "../hud/lead.js";
import { drawStatus } from "../hud/status.js";
import { keepAwake } from "../hud/wake-lock.js";
import { drawTable, listenAtTable, respondAtTable } from "../screens/table/playing.js";
import { warnOfHold } from "../screens/table/rules-summary.js";
import { callToGame, drawAroundGame } from "../screens/tournament/around-game.js";
import { Entry } from "../screens/tournament/entry.js";
import { drawHall, listenToHall } from "../screens/tournament/hall.js";
import {
  drawOrganiser,
  followOrganisersLink,
  listenToOrganiser,
} from "../screens/tournament/organiser.js";
import { drawProjector, listenToProjector } from "../screens/tournament/projector.js";
import { createState } from "../session/state.js";
/** @import { News } from "../session/state.js" */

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
