// A tournament page's own features, without the drawing. browser.js runs this as it does page.js.
import { readJson } from "../../../src/spit/web/scripts/dom.js";
import { plays } from "../../../src/spit/web/scripts/engine/rules/legal-moves.js";
import { navigation } from "../../../src/spit/web/scripts/navigation/journey.js";
import giveUp from "../../../src/spit/web/scripts/screens/table/give-up.js";
import games, { Entry } from "../../../src/spit/web/scripts/screens/tournament/entry.js";
import { startPage } from "../../../src/spit/web/scripts/session/features.js";
import presence from "../../../src/spit/web/scripts/session/presence.js";
import { createState } from "../../../src/spit/web/scripts/session/state.js";

const { id, code } = readJson("#tournament");
const state = createState(null);
const entry = new Entry(state, id, false);
Object.assign(window, { state, plays, entry, code });
startPage(state, [
  navigation({ first: "start", id, tournament: id }),
  giveUp,
  presence,
  { respond: window.afterChange },
  games(entry),
]);
