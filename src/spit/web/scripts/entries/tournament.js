// A tournament's page. It has a table of its own, so that no load comes between two games.
import calls from "../calls/in-hall.js";
import { readJson } from "../dom.js";
import deadline from "../hud/deadline.js";
import lead from "../hud/lead.js";
import status from "../hud/status.js";
import { address } from "../navigation/browser.js";
import { navigation } from "../navigation/journey.js";
import celebration from "../screens/result/celebration.js";
import scoreCard from "../screens/result/score-card.js";
import otherPlayer from "../screens/table/other-player.js";
import aroundGame from "../screens/tournament/around-game.js";
import atTable from "../screens/tournament/at-table.js";
import games, { Entry } from "../screens/tournament/entry.js";
import hall from "../screens/tournament/hall.js";
import key from "../screens/tournament/key.js";
import organiser from "../screens/tournament/organiser.js";
import places from "../screens/tournament/places.js";
import projector from "../screens/tournament/projector/projector.js";
import tableClock from "../screens/tournament/table-clock.js";
import { startPage } from "../session/features.js";
import { createState } from "../session/state.js";
import anyTableLate from "./any-table-late.js";
import anyTable from "./any-table.js";

/** @type {{id: string, code: string | null}} */
const { id, code } = readJson("#tournament");
const state = createState(null);
const entry = new Entry(state, id, address().searchParams.has("projector"));
// A note of its own keeps Back from opening the organiser's last sheet on the wall.
const note = entry.isProjector ? `${id} projector` : id;

startPage(state, [
  navigation({ first: "start", id: note, tournament: id, isReady: entry.isKnown }),
  ...anyTable,
  ...anyTableLate,
  otherPlayer,
  status,
  lead,
  deadline,
  aroundGame(entry),
  atTable(entry),
  tableClock(entry),
  scoreCard,
  celebration,
  ...(entry.isProjector
    ? [projector(entry, code)]
    : [hall(entry, code), organiser(entry), places(entry), key(entry)]),
  games(entry),
  calls(entry),
]);
