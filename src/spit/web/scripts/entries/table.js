// The table's page: home, the games against the computer, and those with a friend or a stranger.
import calls from "../calls/at-table.js";
import { readJson } from "../dom.js";
import calling from "../hud/calling.js";
import deadline from "../hud/deadline.js";
import lead from "../hud/lead.js";
import lessonAddress, { lessonInAddress } from "../hud/lesson-address.js";
import lesson from "../hud/lesson.js";
import reactions from "../hud/reactions.js";
import status from "../hud/status.js";
import wakeLock from "../hud/wake-lock.js";
import { navigation } from "../navigation/journey.js";
import { tablePage } from "../navigation/table-page.js";
import home from "../screens/home/home.js";
import missed from "../screens/home/missed.js";
import opponent from "../screens/home/opponent.js";
import rulesForm from "../screens/home/rules-form.js";
import seating from "../screens/home/seating.js";
import unfinished from "../screens/home/unfinished.js";
import waiting from "../screens/home/waiting.js";
import identity from "../screens/lobby/identity.js";
import invitation from "../screens/lobby/invitation.js";
import quickMatch from "../screens/lobby/quick-match.js";
import figures from "../screens/result/figures.js";
import install from "../screens/result/install.js";
import result from "../screens/result/result.js";
import scoreCard from "../screens/result/score-card.js";
import sharing from "../screens/result/sharing.js";
import keeping from "../screens/table/keeping.js";
import updates from "../screens/table/updates.js";
import { startPage } from "../session/features.js";
import recap from "../session/recap.js";
import { createState } from "../session/state.js";
import anyTable from "./any-table.js";

startPage(createState(readJson("#overview")), [
  navigation(tablePage(lessonInAddress())),
  ...anyTable,
  status,
  lead,
  lesson,
  lessonAddress,
  deadline,
  seating,
  home,
  opponent,
  unfinished,
  waiting,
  rulesForm,
  invitation,
  identity,
  quickMatch,
  result,
  figures,
  scoreCard,
  sharing,
  keeping,
  install,
  reactions,
  missed,
  calling,
  calls,
  wakeLock,
  recap,
  updates,
]);
