// A tournament page's own scripts, without the drawing. browser.js runs this as it does page.js.
import { readJson } from "../../../src/spit/web/scripts/dom.js";
import { plays } from "../../../src/spit/web/scripts/engine/rules/legal-moves.js";
import { createState } from "../../../src/spit/web/scripts/session/state.js";
import { Entry } from "../../../src/spit/web/scripts/screens/tournament/entry.js";

const { id, code } = readJson("#tournament");
const state = createState(null, (state) => {
  window.afterChange(state);
  queueMicrotask(() => entry.moveOn());
});
const entry = new Entry(state, id, false);
Object.assign(window, { state, plays, entry, code });
document.addEventListener("visibilitychange", () => state.changed());
entry.connect();
