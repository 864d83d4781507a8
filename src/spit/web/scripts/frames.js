// Keeps work that the eye does not wait for out of the frame that answers a tap.

/** A hidden tab draws no frames, so the work waits no longer than this. */
const LONGEST_WAIT_MS = 100;

/** @type {(() => void)[]} */
const waiting = [];
const { port1: afterPaint, port2: fromFrame } = new MessageChannel();
let timer = 0;

afterPaint.onmessage = runWaiting;

/**
 * Runs `task` once the next frame has been painted. Tasks run in the order in which they came, and
 * one that another adds does not wait for a further frame.
 * @param {() => void} task
 */
export function afterFrame(task) {
  if (waiting.push(task) > 1) return;
  // A message that is posted in a frame is handled when the frame is over.
  requestAnimationFrame(() => fromFrame.postMessage(null));
  timer = setTimeout(runWaiting, LONGEST_WAIT_MS);
}

function runWaiting() {
  clearTimeout(timer);
  for (const task of waiting) {
    try {
      task();
    } catch (error) {
      reportError(error);
    }
  }
  waiting.length = 0;
}
