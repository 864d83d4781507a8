// The page for getting faster. It is the table's page with other screens around the race, so that
// none of this weighs on a first visit.
import { findAll, onAction, readJson, setAttribute } from "../dom.js";
import { lastTable } from "../game/actions.js";
import { createState } from "../game/state.js";
import { listenToKeeping } from "../panels/keeping.js";
import { listenAtTable } from "../panels/playing.js";
import { listenForUpdates } from "../panels/updates.js";
import { listenForBack } from "../panels/ways-home.js";
import { site } from "../site.js";
import { Challenge } from "./challenge.js";
import { Ladder } from "./ladder.js";
import { Progress } from "./progress.js";
import { Puzzles } from "./puzzles.js";
import { listenToResult } from "./result.js";
import { show } from "./show.js";
import { Sprint } from "./sprint.js";
/** @import { Mode } from "./mode.js" */

const terms = readJson("#challenge");
const name = terms
  ? "challenge"
  : (location.pathname.match(/(\w+)(\/(index\.html)?)?$/)?.[1] ?? "");

const state = createState(null, (state, news) => show(state, mode, news));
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
