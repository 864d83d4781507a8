// Keeps something that has just appeared from taking a tap that was meant for what it covers.

const DEAF_MS = 500;
/** Each tap that it ignores starts the wait again, up to this long in all. */
const LONGEST_MS = 1500;

let tappedAt = -Infinity;
addEventListener("pointerup", () => (tappedAt = performance.now()), { capture: true });

/** Whether the second half of a double tap may be yet to come. */
export function isTapping() {
  return performance.now() - tappedAt < DEAF_MS;
}

/**
 * Gives an element the class "arriving" for a moment. Its controls take no taps meanwhile.
 * @param {HTMLElement} element
 */
export function guard(element) {
  const listening = new AbortController();
  const end = () => {
    if (listening.signal.aborted) return;
    listening.abort();
    element.classList.remove("arriving");
  };
  let timer = setTimeout(end, DEAF_MS);
  const prolong = () => {
    clearTimeout(timer);
    timer = setTimeout(end, DEAF_MS);
  };
  setTimeout(end, LONGEST_MS);
  addEventListener("pointerdown", prolong, { signal: listening.signal, capture: true });
  element.classList.add("arriving");
}
