// The coach's part of the statistics, which comes after the page when there are new games to read.
import { find, findAll, make } from "../../dom.js";
import { fetchLaterPart } from "../../later.js";

/** Nothing else on the page moves: a part that needs more room comes folded, and opens at a tap. */
export async function fetchHabit() {
  const later = await fetchLaterPart();
  if (!later) return;
  const { place, arrived } = later;
  const [part, room] = [find(".habit", arrived), place.getBoundingClientRect().height];
  place.style.minHeight = `${room}px`;
  place.replaceChildren(part);
  if (place.getBoundingClientRect().height < room + 1) return;
  // The page has its one yellow button already.
  for (const button of findAll(".button", part)) button.classList.add("quiet");
  const [title, ...rest] = part.children;
  part.replaceChildren(make("details", "", make("summary", "", title), ...rest));
}
