// Where the site lies, and keeping it for when there is no network. A site that `spit export` wrote
// has no server, and may lie under any path.
import { find } from "./dom.js";

const { root = "/", home = "/" } = document.documentElement.dataset;

export const site = {
  hasServer: !("static" in document.documentElement.dataset),
  root: new URL(root, document.baseURI).pathname,
  /** The table's page in this page's language. */
  home: new URL(home, document.baseURI).pathname,
};

/**
 * Starts the service worker once the page has loaded, so that its downloads do not hold the page
 * up. There is none over plain HTTP, and a browser that blocks storage refuses it.
 * @returns {Promise<ServiceWorkerRegistration | null>}
 */
export async function keepForOffline() {
  if (document.readyState !== "complete") {
    await new Promise((loaded) => addEventListener("load", loaded, { once: true }));
  }
  try {
    return await navigator.serviceWorker.register(`${site.root}service-worker.js`);
  } catch {
    return null;
  }
}

/**
 * A link as other people can open it, which need not be at this browser's address. It names the
 * sender's language, so that a chat app previews it in that.
 * @param {string} path
 */
export function linkTo(path) {
  return `${find("#table").dataset.address}${path}`;
}
