// Speaks through one live region. Its text is always replaced, so that speech never falls behind.
import { find, make } from "../dom.js";
import { afterFrame } from "../frames.js";

/** A fact about the race that was cut off sooner than this is said again, after the newer one. */
const TIME_TO_SAY_MS = 900;
const MOST_FACTS = 3;

const region = find("#announcer");
/** @type {{topic: string, text: string, at: number}[]} */
let recent = [];
let isSaid = true;

/**
 * Has a screen reader say `text`. A newer fact replaces an older one on the same topic. A new
 * "phase", or an "answer" to something that the player asked for, replaces all others.
 * @param {string} topic
 * @param {string} text
 */
export function announce(topic, text) {
  const at = performance.now();
  const cutOff = recent.filter(
    (fact) => fact.topic !== topic && isAboutRace(fact.topic) && at - fact.at < TIME_TO_SAY_MS,
  );
  const standsAlone = topic === "phase" || topic === "answer";
  recent = [{ topic, text, at }, ...(standsAlone ? [] : cutOff)].slice(0, MOST_FACTS);
  isSaid = false;
  // These facts come with every move, whose frame should not wait for them.
  if (isAboutRace(topic)) afterFrame(speak);
  else speak();
}

function speak() {
  if (isSaid) return;
  isSaid = true;
  // A new node is spoken even when its text is the same as the last.
  region.replaceChildren(make("span", "", recent.map((fact) => fact.text).join(" ")));
}

/** @param {string} topic */
function isAboutRace(topic) {
  return topic === "piles" || topic.startsWith("stack");
}
