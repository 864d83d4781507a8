// Calls, as calls/loader.js fetches them for any page. They bring their own words and styles.
import { startCalls } from "../calls/calls.js";
import { retryDelay } from "../http.js";
import { addMessages } from "../words.js";
/** @import { Table } from "../calls/calls.js" */

/** Settles once the styles have come, however many tries that takes. */
async function loadStyles() {
  for (let failures = 0; ; failures++) {
    const link = document.createElement("link");
    Object.assign(link, { rel: "stylesheet", href: CALLS.styles });
    document.head.append(link);
    const event = await new Promise((settle) => (link.onload = link.onerror = settle));
    if (event.type === "load") return;
    link.remove();
    await new Promise((settle) => setTimeout(settle, retryDelay(failures, 300, 10_000)));
  }
}

/** @param {Table} [table] */
export default async function start(table) {
  addMessages(CALLS.messages);
  await loadStyles();
  startCalls(table);
}
