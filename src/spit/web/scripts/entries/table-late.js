// The late part of the table's page: what a newcomer needs neither at home nor for a first card.
// A control that only these features answer must be named in table.js.
import calling from "../hud/calling.js";
import deadline from "../hud/deadline.js";
import reactions from "../hud/reactions.js";
import wakeLock from "../hud/wake-lock.js";
import familyAtTable from "../screens/family/at-table.js";
import keptFamily from "../screens/family/kept.js";
import member from "../screens/family/member.js";
import nextGame from "../screens/family/next-game.js";
import roster from "../screens/family/roster.js";
import friendRow from "../screens/friends/row.js";
import friendSheet from "../screens/friends/sheet.js";
import missed from "../screens/home/missed.js";
import rulesForm from "../screens/home/rules-form.js";
import waiting from "../screens/home/waiting.js";
import identity from "../screens/lobby/identity.js";
import invitation from "../screens/lobby/invitation.js";
import meanwhile from "../screens/lobby/meanwhile.js";
import quickMatch from "../screens/lobby/quick-match.js";
import seats from "../screens/lobby/seats.js";
import celebration from "../screens/result/celebration.js";
import figures from "../screens/result/figures.js";
import install from "../screens/result/install.js";
import result from "../screens/result/result.js";
import rewards from "../screens/result/rewards.js";
import scoreCard from "../screens/result/score-card.js";
import sharing from "../screens/result/sharing.js";
import verdict from "../screens/result/verdict.js";
import keeping from "../screens/table/keeping.js";
import otherPlayer from "../screens/table/other-player.js";
import anyTableLate from "./any-table-late.js";
// With this, the bundler leaves out all that table.js has, and takes it from there.
import "./table.js";

export default [
  ...anyTableLate,
  otherPlayer,
  deadline,
  waiting,
  friendRow,
  friendSheet,
  rulesForm,
  invitation,
  seats,
  meanwhile,
  identity,
  quickMatch,
  keptFamily,
  nextGame,
  roster,
  member,
  familyAtTable,
  result,
  verdict,
  celebration,
  figures,
  rewards,
  scoreCard,
  sharing,
  keeping,
  install,
  reactions,
  missed,
  calling,
  wakeLock,
];
