// Keeping the parts of the host's page up to date. The server writes each, and escapes all text.
import { nameZone } from "../../cookies.js";
import { find, findAll } from "../../dom.js";
import { MARK } from "../../http.js";
import { reload } from "../../navigation/browser.js";
import { say } from "../../words.js";
import { tell } from "./toast.js";

const RENEW_EVERY_MS = 30_000;
const TYPING_PAUSE_MS = 400;

/** Each part's latest request, which alone counts. @type {Map<string, object>} */
const latest = new Map();

export function keepPartsFresh() {
  if (nameZone()) renew("figures");
  setInterval(renewUnasked, RENEW_EVERY_MS);
  document.addEventListener("visibilitychange", renewUnasked);
  for (const form of findAll("[data-finds]")) {
    let timer = 0;
    const search = async () => {
      clearTimeout(timer);
      if (!(await renew(form.dataset.finds ?? ""))) tell(say("admin.failed"));
    };
    const field = /** @type {HTMLInputElement} */ (find("input", form));
    if (field.value !== field.defaultValue) search(); // it was put back after a reload
    form.addEventListener("input", () => {
      clearTimeout(timer);
      timer = setTimeout(search, TYPING_PAUSE_MS);
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      search();
    });
  }
}

/** The parts that show players. */
export function renewLists() {
  return Promise.all([renew("reports"), renew("players")]);
}

/** Rows are never moved under a pointer that may be about to press. */
async function renewUnasked() {
  if (document.hidden) return;
  const isPointedAt = matchMedia("(hover: hover)").matches && document.querySelector(".case:hover");
  if (!isPointedAt) renew("reports");
  const isFresh = await renew("figures");
  find(".figures").classList.toggle("stale", !isFresh);
  if (!isFresh) tell(say("admin.stale"));
}

/**
 * @param {string} name
 * @returns {Promise<boolean>} whether the server answered
 */
async function renew(name) {
  const field = document.querySelector(`[data-finds="${name}"] input`);
  const query = field instanceof HTMLInputElement ? new URLSearchParams({ q: field.value }) : "";
  const request = fetch(`/admin/${name}?${query}`, { redirect: "error" });
  latest.set(name, request);
  try {
    const response = await request;
    if (!response.headers.has(MARK)) return false;
    if ([403, 404].includes(response.status)) reload();
    const markup = await response.text();
    if (response.ok && latest.get(name) === request) replace(find(`[data-part="${name}"]`), markup);
    return response.ok;
  } catch {
    return false;
  }
}

/**
 * What was unfolded stays so, and the focus stays on its control, or else in the part.
 * @param {HTMLElement} part
 * @param {string} markup
 */
function replace(part, markup) {
  const unfolded = findAll("details[open]", part).map(({ id }) => id);
  const focused = part.contains(document.activeElement) ? document.activeElement : null;
  part.replaceChildren(...new DOMParser().parseFromString(markup, "text/html").body.childNodes);
  for (const details of findAll("details", part)) {
    details.toggleAttribute("open", unfolded.includes(details.id));
  }
  if (!focused) return;
  const same = findAll("a, button, summary", part).find((each) => each.isEqualNode(focused));
  (same ?? part).focus({ preventScroll: true });
}
