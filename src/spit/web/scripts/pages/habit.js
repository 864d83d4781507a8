// The coach's part of the statistics, which comes after the page when there are new games to read.
import { find, findAll, make } from "../dom.js";
import { MARK } from "../http.js";

/** Fetches it, if the page says that it is to come. With no answer, the page stays as it came. */
export async function fetchHabit() {
  const [place] = findAll("#habit.has-unread:not(.awaited)");
  if (!place) return;
  place.classList.add("awaited");
  const part = await fetchPart();
  place.classList.remove("awaited");
  if (part) fitInto(place, part);
}

async function fetchPart() {
  try {
    const response = await fetch("/stats/habit");
    if (!response.ok || !response.headers.has(MARK)) return null;
    return find(".habit", new DOMParser().parseFromString(await response.text(), "text/html"));
  } catch {
    return null;
  }
}

/**
 * Nothing else on the page moves: a part that needs more room comes folded, and opens at a tap.
 * @param {HTMLElement} place
 * @param {HTMLElement} part
 */
function fitInto(place, part) {
  const room = place.getBoundingClientRect().height;
  if (place.contains(document.activeElement)) place.focus({ preventScroll: true });
  place.classList.remove("has-unread");
  place.style.minHeight = `${room}px`;
  place.replaceChildren(part);
  if (place.getBoundingClientRect().height < room + 1) return;
  // The page has its one yellow button already.
  for (const button of findAll(".button", part)) button.classList.add("quiet");
  const [title, ...rest] = part.children;
  part.replaceChildren(make("details", "", make("summary", "", title), ...rest));
}
