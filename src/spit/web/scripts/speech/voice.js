// The page's own voice. Unlike a screen reader's, it can be cut short, and says when it is done.
import { onSettingsChange, settings } from "../settings.js";

const RATE = 1.5;

export const hasVoice = "speechSynthesis" in window;

/**
 * What is being said. Browsers send no events for an utterance that nothing refers to.
 * @type {SpeechSynthesisUtterance | null}
 */
let current = null;
/** Whether the browser has failed to speak, as when it has no voice for the language. */
let hasFailed = false;
let isAwake = false;

onSettingsChange(() => {
  hasFailed = false;
  if (!settings.ownVoice && current) silence();
  wakeVoice();
});

export function usesOwnVoice() {
  return hasVoice && settings.ownVoice && !hasFailed;
}

/** Call this in a touch or a key press, since a phone lets a page start to speak only in one. */
export function wakeVoice() {
  if (isAwake || !hasVoice || !settings.ownVoice) return;
  [isAwake, hasFailed] = [true, false];
  speechSynthesis.speak(new SpeechSynthesisUtterance(""));
}

/**
 * Says `text` in place of whatever is being said.
 * @param {string} text
 * @param {(wasSpoken: boolean) => void} done not called if other speech takes its place
 */
export function speakAloud(text, done) {
  if (current) silence();
  const utterance = (current = new SpeechSynthesisUtterance(text));
  utterance.lang = document.documentElement.lang;
  utterance.rate = RATE;
  /** @param {string} [error] */
  const finish = (error) => {
    if (current !== utterance) return;
    current = null;
    const isPassing = !error || ["interrupted", "canceled"].includes(error);
    hasFailed = !isPassing;
    // Speech that came before the first touch is tried again after it.
    if (error === "not-allowed") isAwake = false;
    done(isPassing);
  };
  utterance.onend = () => finish();
  utterance.onerror = ({ error }) => finish(error);
  speechSynthesis.speak(utterance);
}

function silence() {
  current = null;
  speechSynthesis.cancel();
}
