// The table's page: home, the games against the computer, and those with a friend or a stranger.
// This is what a first visit has, and table-late.js is the rest.
import calls from "../calls/at-table.js";
import { readJson } from "../dom.js";
import lead from "../hud/lead.js";
import lessonAddress, { lessonInAddress } from "../hud/lesson-address.js";
import lesson from "../hud/lesson.js";
import status from "../hud/status.js";
import { navigation } from "../navigation/journey.js";
import { tablePage } from "../navigation/table-page.js";
import greeting from "../screens/home/greeting.js";
import home from "../screens/home/home.js";
import hostNotice from "../screens/home/host-notice.js";
import opponent from "../screens/home/opponent.js";
import seating from "../screens/home/seating.js";
import unfinished from "../screens/home/unfinished.js";
import installing from "../screens/table/installing.js";
import { firstTry, latePart } from "../screens/table/late.js";
import newGame from "../screens/table/new-game.js";
import updates from "../screens/table/updates.js";
import { startPage } from "../session/features.js";
import recap from "../session/recap.js";
import { createState } from "../session/state.js";
import anyTable from "./any-table.js";

/** The controls that the late part answers. A press of one waits for it. */
const LATE_CONTROLS = `[data-action=settings], [data-opens=house], [data-action=play-friend],
  [data-action=quick-match], [data-opens=seating], #accept-panel button, .at-table button`;

startPage(createState(readJson("#overview")), [
  latePart(LATE_CONTROLS),
  navigation({ ...tablePage(lessonInAddress()), isReady: firstTry }),
  ...anyTable,
  status,
  lead,
  lesson,
  lessonAddress,
  seating,
  home,
  greeting,
  hostNotice,
  opponent,
  unfinished,
  newGame,
  installing,
  calls,
  recap,
  updates,
]);
