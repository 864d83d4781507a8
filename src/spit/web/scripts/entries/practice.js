// The page for getting faster. It is the table's page with other screens around the race, so that
// none of this weighs on a first visit.
import calls from "../calls/at-table.js";
import { navigation } from "../navigation/journey.js";
import modes, { practicePage } from "../screens/practice/modes.js";
import result from "../screens/practice/result.js";
import keeping from "../screens/table/keeping.js";
import updates from "../screens/table/updates.js";
import { startPage } from "../session/features.js";
import recap from "../session/recap.js";
import { createState } from "../session/state.js";
import anyTableLate from "./any-table-late.js";
import anyTable from "./any-table.js";

const state = createState(null);

startPage(state, [
  navigation(practicePage(state)),
  ...anyTable,
  ...anyTableLate,
  result,
  keeping,
  recap,
  updates,
  modes,
  calls,
]);
