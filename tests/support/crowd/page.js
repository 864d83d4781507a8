// The page's own features for play between people, without the drawing of cards. browser.js bundles
// this, and runs it once for each load of a page.
import { startCalls } from "../../../src/spit/web/scripts/calls/calls.js";
import { readJson } from "../../../src/spit/web/scripts/dom.js";
import { plays } from "../../../src/spit/web/scripts/engine/rules/legal-moves.js";
import { ask } from "../../../src/spit/web/scripts/http.js";
import { navigate, navigation } from "../../../src/spit/web/scripts/navigation/journey.js";
import { screenOf } from "../../../src/spit/web/scripts/navigation/showing.js";
import { tablePage } from "../../../src/spit/web/scripts/navigation/table-page.js";
import missed from "../../../src/spit/web/scripts/screens/home/missed.js";
import waiting from "../../../src/spit/web/scripts/screens/home/waiting.js";
import invitation from "../../../src/spit/web/scripts/screens/lobby/invitation.js";
import quickMatch from "../../../src/spit/web/scripts/screens/lobby/quick-match.js";
import seats from "../../../src/spit/web/scripts/screens/lobby/seats.js";
import result from "../../../src/spit/web/scripts/screens/result/result.js";
import giveUp from "../../../src/spit/web/scripts/screens/table/give-up.js";
import notice from "../../../src/spit/web/scripts/screens/table/notice.js";
import { callFriend } from "../../../src/spit/web/scripts/session/actions.js";
import { startPage } from "../../../src/spit/web/scripts/session/features.js";
import * as commands from "../../../src/spit/web/scripts/session/pending-commands.js";
import presence from "../../../src/spit/web/scripts/session/presence.js";
import { panelOf, placeOf } from "../../../src/spit/web/scripts/session/queries.js";
import { confirmOutcome } from "../../../src/spit/web/scripts/session/recap.js";
import { createState } from "../../../src/spit/web/scripts/session/state.js";

const state = createState(readJson("#overview"));
const [panel, place] = [() => panelOf(state), () => placeOf(state.device)];
Object.assign(window, { state, plays, panel, place, ask, callFriend });
const table = { state, screenOf, navigate, playCue() {}, ...commands };
startPage(state, [
  navigation(tablePage()),
  ...[invitation, seats, quickMatch, result].map(({ listen }) => ({ listen })),
  giveUp,
  notice,
  waiting,
  presence,
  { respond: [window.afterChange, confirmOutcome] },
  missed,
  { respond: () => table.onChange?.() },
]);
startCalls(table);
