// Decides what is said, and when. Most screen readers queue all that they are sent, so the facts of
// a race wait here instead, where a newer one can still replace them.
import { find, make } from "../dom.js";
import { afterFrame } from "../frames.js";
import { speakAloud, usesOwnVoice } from "./voice.js";

/** Screen readers do not say when they have finished. Most exceed these 200 words a minute. */
const MS_A_WORD = 300;
/** The player's own key or tap has probably cut a long text short. At most this much is left. */
const LEFT_OVER_MS = 1500;
/** These do not wait. */
const URGENT = ["phase", "answer", "deadline"];
/** These say what became of the player's tap, and go ahead of the stacks. */
const PROMPT = ["verdict", "lesson"];

const region = find("#announcer");
/**
 * The newest fact on each topic that has yet to be said, with the longest waiting first.
 * @type {Map<string, string>}
 */
const waiting = new Map();
/** When what has been sent should have been spoken. */
let freeAt = 0;
let lastTopic = "";
let timer = 0;
/** @type {(() => void) | null} */
let onceQuiet = null;
let hasListened = false;

/** Notes a press that only someone who plays by ear would make. A screen reader cannot be seen. */
export function noteListener() {
  hasListened = true;
}

export function isListening() {
  return hasListened || usesOwnVoice();
}

/**
 * Calls back once all has been said, unless a later callback takes its place.
 * @param {() => void} callback
 */
export function whenQuiet(callback) {
  onceQuiet = callback;
  afterFrame(speakWhenFree);
}

/**
 * Has `text` said as soon as there is time, unless a newer fact on its topic comes first.
 * @param {string} topic
 * @param {string} text
 */
export function announce(topic, text) {
  if (URGENT.includes(topic)) {
    lastTopic = topic;
    return speak(text);
  }
  waiting.set(topic, text);
  // These facts come with every move, whose frame should not wait for them.
  afterFrame(speakWhenFree);
}

/**
 * Drops the facts that have yet to be said, as when their race is over.
 * @returns {boolean} whether any of them was about a stack
 */
export function dropWaitingFacts() {
  const hadStacks = [...waiting.keys()].some((topic) => topic.startsWith("stack"));
  waiting.clear();
  return hadStacks;
}

function speakWhenFree() {
  clearTimeout(timer);
  if (!waiting.size && !onceQuiet) return;
  const wait = freeAt - performance.now();
  if (wait > 0) timer = setTimeout(speakWhenFree, wait + 1);
  else if (!waiting.size) {
    onceQuiet?.();
    onceQuiet = null;
  } else if (usesOwnVoice()) speak(takeFact());
  else {
    // A reader may be faster than it is taken for, so it gets the piles and one more fact at once.
    const hasPiles = waiting.has("piles");
    lastTopic = "";
    speak(hasPiles && waiting.size > 1 ? `${takeFact()} ${takeFact()}` : takeFact());
  }
}

/** The next fact to say. The piles matter most, but take turns with the others. */
function takeFact() {
  const others = [...waiting.keys()].filter((topic) => topic !== "piles");
  const other = others.find((topic) => PROMPT.includes(topic)) ?? others[0];
  const topic = waiting.has("piles") && (lastTopic !== "piles" || !other) ? "piles" : other;
  const text = waiting.get(topic) ?? "";
  waiting.delete(topic);
  lastTopic = topic;
  return text;
}

/** @param {string} text */
function speak(text) {
  const [now, ms] = [performance.now(), text.split(" ").length * MS_A_WORD];
  if (usesOwnVoice()) {
    // The voice says when it has finished. This is for one that forgets to.
    freeAt = now + 2 * ms;
    speakAloud(text, (wasSpoken) => {
      freeAt = 0;
      if (wasSpoken) speakWhenFree();
      else speak(text);
    });
  } else {
    freeAt = Math.min(Math.max(now, freeAt), now + LEFT_OVER_MS) + ms;
    // A new node is spoken even when its text is the same as the last.
    region.replaceChildren(make("span", "", text));
  }
  speakWhenFree();
}
