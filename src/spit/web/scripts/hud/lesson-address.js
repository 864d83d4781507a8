// Keeps the tutorial's lesson in the page's address, as in /?tutorial=merge, so that a reload or a
// change of language goes on from there.
import { TUTORIAL } from "../engine/constants.js";
import { address, setAddress } from "../navigation/browser.js";
import { site } from "../site.js";
import { currentLesson } from "./tutorial.js";
/** @import { RecordValue } from "../engine/records.js" */
/** @import { State } from "../session/state.js" */

const SPIT = [0, "spit"];
const play = (/** @type {number} */ stack) => [0, "play", 0, stack, 1];
const turn = (/** @type {number} */ stack) => [0, "turn", 0, stack];
const move = (/** @type {number} */ from, /** @type {number} */ to) => [0, "move", 0, from, to];

/** The actions that lead to each lesson from the one before, as a record has them. */
const STEPS = {
  spit: [],
  play: [SPIT],
  ace: [play(0)],
  two: [play(1)],
  merge: [play(2), turn(2)],
  gap: [move(3, 2), turn(3)],
  stuck: [move(4, 0), turn(4)],
  run: [SPIT],
  choose: [0, 2, 3, 2, 4].map(play),
  last: [[0, "choose", 0, 0]],
  win: [SPIT],
};

/**
 * The tutorial as it stands at the lesson that the address names, or nothing if it names none.
 * @returns {RecordValue | undefined}
 */
export function lessonInAddress() {
  const reached = Object.keys(STEPS).indexOf(namedLesson() ?? "");
  if (reached < 0) return undefined;
  const actions = Object.values(STEPS).slice(0, reached + 1);
  return /** @type {RecordValue} */ ({ ...TUTORIAL, actions: actions.flat() });
}

/** @param {State} state */
function keepLessonInAddress({ near: { session }, invitation }) {
  const key = currentLesson(session.game)?.key;
  if (key) setAddress(`${invitation ? address().pathname : site.home}?tutorial=${key}`);
}

function namedLesson() {
  return address().searchParams.get("tutorial");
}

export default { respond: keepLessonInAddress };
