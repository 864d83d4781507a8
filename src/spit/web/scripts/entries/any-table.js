// The features of every page that has a table. any-table-late.js has the rest of them.
import scene from "../board/live-scene.js";
import countdown from "../hud/countdown.js";
import heldBack from "../hud/held-back.js";
import hints from "../hud/hints.js";
import nameplates from "../hud/nameplates.js";
import remarks from "../hud/remarks.js";
import rivalWords from "../hud/rival-words.js";
import roundEnd from "../hud/round-end.js";
import skipping from "../hud/skipping.js";
import sound from "../hud/sound.js";
import stopwatch from "../hud/stopwatch.js";
import autoSpit from "../input/auto-spit.js";
import aim from "../input/controller.js";
import inputInUse from "../input/in-use.js";
import keyLabels from "../input/key-labels.js";
import keyboard from "../input/keyboard.js";
import pointers from "../input/pointer.js";
import settingsChanges from "../screens/settings/changes.js";
import giveUp from "../screens/table/give-up.js";
import menus from "../screens/table/menus.js";
import panels from "../screens/table/panels.js";
import rulesSummary from "../screens/table/rules-summary.js";
import presence from "../session/presence.js";
import narration from "../speech/narration.js";
import placeLabels from "../speech/place-labels.js";

// The scene is first for speed alone: it measures the page, which is cheapest while nothing else
// has changed it.
export default [
  scene,
  pointers,
  keyboard,
  aim,
  inputInUse,
  keyLabels,
  placeLabels,
  heldBack,
  stopwatch,
  nameplates,
  roundEnd,
  rivalWords,
  panels,
  rulesSummary,
  giveUp,
  settingsChanges,
  menus,
  remarks,
  sound,
  narration,
  skipping,
  countdown,
  autoSpit,
  hints,
  presence,
];
