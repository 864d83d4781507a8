// A part of a page that the server sends after the rest, because the coach takes long over it.
import { findAll } from "./dom.js";
import { MARK } from "./http.js";

/**
 * Fetches the page's element with `data-later` anew, from the address in that attribute.
 * @returns {Promise<{place: HTMLElement, arrived: HTMLElement} | null>} nothing if no part is to
 *   come, or if the answer is lost. The page then stays as it came, with a link to that address.
 */
export async function fetchLaterPart() {
  const [place] = findAll("[data-later]:not(.awaited)");
  if (!place) return null;
  place.classList.add("awaited");
  try {
    const response = await fetch(place.dataset.later ?? "");
    if (!response.ok || !response.headers.has(MARK)) return null;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const arrived = page.getElementById(place.id);
    if (!arrived) return null;
    delete place.dataset.later;
    if (place.contains(document.activeElement)) place.focus({ preventScroll: true });
    return { place, arrived };
  } catch {
    return null;
  } finally {
    place.classList.remove("awaited");
  }
}
