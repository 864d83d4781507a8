// Setting up the service worker, which keeps the app for when there is no network.
import { site } from "../site.js";

/**
 * Starts it once the page has loaded, so that its downloads do not hold the page up. There is none
 * over plain HTTP, and a browser that blocks storage refuses it.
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
