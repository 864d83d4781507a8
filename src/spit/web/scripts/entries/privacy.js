// The privacy page. Its download and its clearing both take in this device, which the server cannot
// reach: browsers ignore its header for clearing over plain HTTP, and a static site has no server.
import { listenForCalls } from "../calls/loader.js";
import { clearDevice, readDevice, saveAsFile } from "../device/everything.js";
import { sendGames } from "../device/outbox.js";
import { find } from "../dom.js";
import { MARK, ask } from "../http.js";
import { enterPage } from "../navigation/any-page.js";
import { address, setAddress } from "../navigation/browser.js";
import { site } from "../site.js";

const BEGINS_WITHIN_MS = 30_000;

const form = /** @type {HTMLFormElement} */ (find("#clear"));
const link = /** @type {HTMLAnchorElement} */ (find("#export"));

/** @type {Promise<unknown>} */
let sending = Promise.resolve();

/** Sends what waits on this device, after any sending that is under way. */
function send() {
  return (sending = sending.then(() => (site.hasServer ? sendGames() : null)));
}

async function download() {
  if (link.hasAttribute("aria-busy")) return;
  link.setAttribute("aria-busy", "true");
  await send();
  // The device is read first, so a game that another tab sends meanwhile is in one part or both.
  const device = await readDevice();
  const stored = site.hasServer ? await readServer() : {};
  saveAsFile("spit.json", { ...stored, this_device: device });
  find("#half-exported").hidden = stored !== null;
  link.removeAttribute("aria-busy");
}

/**
 * What the server has, or null unless all of it arrives. Once it has begun it may take any time.
 * @returns {Promise<object | null>}
 */
async function readServer() {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), BEGINS_WITHIN_MS);
  try {
    const response = await fetch(link.href, { redirect: "error", signal: patience.signal });
    clearTimeout(timer);
    return response.ok && response.headers.has(MARK) ? await response.json() : null;
  } catch {
    return null;
  }
}

async function clear() {
  // The device goes first, so that no tab sends a game to the server after it has been cleared.
  await clearDevice();
  await sending;
  const isCleared = !site.hasServer || "answer" in (await ask("/api/clear", { method: "POST" }));
  // An answer that was on its way, to this tab or another, may have been kept meanwhile.
  await clearDevice();
  // The language's cookie has gone too, and a reload must not change the page's language.
  if (site.hasServer) setAddress(`?in=${document.documentElement.lang}`);
  find("#half-exported").hidden = true;
  find("#cleared").hidden = !isCleared;
  find("#half-cleared").hidden = isCleared;
  find(isCleared ? "#cleared" : "#half-cleared").focus();
  form.reset();
}

enterPage();
listenForCalls();
const url = address();
url.searchParams.delete("cleared");
setAddress(url);

link.addEventListener("click", (event) => {
  event.preventDefault();
  download();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  clear();
});
addEventListener("online", send);
send();
