// What follows each change on this page: the redraw, and then what happens only once.
import { drawStatus } from "../feedback/status.js";
import { rememberTable } from "../game/returning.js";
import { loadSummary } from "../game/summary.js";
import { drawKeeping, warnOfLoss } from "../panels/keeping.js";
import { drawTable, respondAtTable } from "../panels/playing.js";
import { updateBetweenGames } from "../panels/updates.js";
import { prepareWayHome } from "../panels/ways-home.js";
import { pointLanguageLinks, site } from "../site.js";
/** @import { News, State } from "../game/state.js" */
/** @import { Mode } from "./mode.js" */

/**
 * @param {State} state
 * @param {Mode} mode
 * @param {News} news
 */
export function show(state, mode, news) {
  const { session } = state.near;
  // A person who is waiting for the player is met at the table's own page.
  if (session.game?.traits.between_people) return location.assign(site.home);
  mode.follow(news);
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
