// The page for getting faster. It is the table's page with other screens around the race, so that
// none of this weighs on a first visit.
import { findAll, onAction, readJson, setAttribute } from "../dom.js";
import { drawStatus } from "../hud/status.js";
import { rememberTable } from "../navigation/returning.js";
import { Challenge } from "../screens/practice/challenge.js";
import { Ladder } from "../screens/practice/ladder.js";
import { Progress } from "../screens/practice/progress.js";
import { Puzzles } from "../screens/practice/puzzles.js";
import { listenToResult } from "../screens/practice/result.js";
import { Sprint } from "../screens/practice/sprint.js";
import { drawKeeping, listenToKeeping, warnOfLoss } from "../screens/table/keeping.js";
import { drawTable, listenAtTable, respondAtTable } from "../screens/table/playing.js";
import { listenForUpdates, updateBetweenGames } from "../screens/table/updates.js";
import { listenForBack, prepareWayHome } from "../screens/table/ways-home.js";
import { lastTable } from "../session/actions.js";
import { loadSummary } from "../session/recap.js";
import { createState } from "../session/state.js";
import { pointLanguageLinks, site } from "../site.js";
/** @import { News } from "../session/state.js" */

/**
 * @typedef {object} Mode The ladder, the sprint, puzzles or a challenge, as the page sees it.
 * @property {() => void} start what the start button does
 * @property {(news: News) => void} [follow] brings its state level with the table's, before drawing
 * @property {() => void} draw makes its own elements show the state
 * @property {() => string} [status] what the status line says, if not the usual advice
 * @property {(news: News) => void} [respond] does what should happen once, after the drawing
 */

const terms = readJson("#challenge");
const name = terms
  ? "challenge"
  : (location.pathname.match(/(\w+)(\/(index\.html)?)?$/)?.[1] ?? "");

const state = createState(null, (_, news) => show(news));
const progress = new Progress(state);
/** @type {Mode} */
const mode = terms
  ? new Challenge(state, terms)
  : name === "sprint"
    ? new Sprint(state, progress)
    : name === "puzzles"
      ? new Puzzles(state, progress)
      : new Ladder(state);

document.body.dataset.practice = name;
for (const part of findAll("[data-mode]")) part.hidden = part.dataset.mode !== name;
for (const tab of findAll("[data-tab]")) {
  setAttribute(tab, "aria-current", tab.dataset.tab === name ? "page" : null);
}

listenAtTable(state);
listenToResult(state);
listenToKeeping(state);
listenForUpdates(state);
listenForBack(state);
onAction("start", () => mode.start());

// The home screen offers a game that is left this way, and does not open it.
for (const link of findAll(`a[href="${site.home}"], [data-tab]`)) {
  link.addEventListener("click", () => lastTable.write(null));
}
addEventListener("online", catchUp);
document.addEventListener("visibilitychange", () =>
  document.hidden ? state.near.session.pause() : catchUp(),
);

async function catchUp() {
  state.device.refresh();
  progress.read();
  await state.device.catchUp();
  progress.read();
}

state.changed();
catchUp();
// Until this is set, first.js takes any error for a failure to load.
document.documentElement.dataset.scripts = "ready";

/**
 * What follows each change: the redraw, and then what happens only once.
 * @param {News} news
 */
function show(news) {
  const { session } = state.near;
  // A person who is waiting for the player is met at the table's own page.
  if (session.game?.traits.between_people) return location.assign(site.home);
  mode.follow?.(news);
  // The board is laid out by the kind of drill, which the scene has to find when it measures.
  document.body.dataset.drill = session.game?.view.rules.drill ?? "";
  drawTable(state);
  drawKeeping(state);
  drawStatus(state, mode.status?.());
  mode.draw();

  respondAtTable(state, news);
  loadSummary(state, news);
  warnOfLoss(state);
  updateBetweenGames(state, news);
  if (!session.game?.view.rules.drill) rememberTable(state, news);
  // A moment from a replay has that to go back to.
  if (!location.hash) prepareWayHome(state, news);
  if (!session.game || news.fresh) pointLanguageLinks();
  mode.respond?.(news);
}
