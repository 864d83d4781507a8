// The page's own scripts for play between people, without the drawing of cards. browser.js bundles
// this, and runs it once for each load of a page.
import { readJson } from "../../../src/spit/web/scripts/dom.js";
import { plays } from "../../../src/spit/web/scripts/engine/rules/legal-moves.js";
import { panelOf } from "../../../src/spit/web/scripts/session/queries.js";
import { followTheTab, rememberTable } from "../../../src/spit/web/scripts/navigation/returning.js";
import { createState } from "../../../src/spit/web/scripts/session/state.js";
import { listenToGivingUp } from "../../../src/spit/web/scripts/screens/table/give-up.js";
import { listenToInvitations } from "../../../src/spit/web/scripts/screens/lobby/invitation.js";
import { tellWhatWasMissed } from "../../../src/spit/web/scripts/screens/home/missed.js";
import { drawNotice, listenToNotice } from "../../../src/spit/web/scripts/screens/table/notice.js";
import { listenToQuickMatch } from "../../../src/spit/web/scripts/screens/lobby/quick-match.js";
import { listenToResult } from "../../../src/spit/web/scripts/screens/result/result.js";
import { followAddress, tidyAddress } from "../../../src/spit/web/scripts/screens/table/address.js";

const state = createState(readJson("#overview"), (state, news) => {
  drawNotice(state);
  if (news.player === state.near) tidyAddress(state, news);
  window.afterChange(state);
  rememberTable(state, news);
  tellWhatWasMissed(state);
});
Object.assign(window, { state, plays, panel: () => panelOf(state) });
listenToInvitations(state);
listenToQuickMatch(state);
listenToGivingUp(state);
listenToNotice(state);
listenToResult(state);
followTheTab(state);
followAddress(state);
