// Fetches the rest of this folder once a call can come. It is the only part that a first visit has.
import { retryDelay } from "../http.js";
import { remembered } from "../remembered.js";
import { site } from "../site.js";
/** @import { Table } from "./calls.js" */

const { lang, dataset } = document.documentElement;
const note = remembered("spit.calls");
let failures = 0;
/** @type {unknown} */
let loading;

/**
 * Loads the calls on a page that opens while one can come, or when another tab begins to wait.
 * @param {Table} [table]
 */
export function listenForCalls(table) {
  for (const type of ["pageshow", "storage"]) {
    addEventListener(type, () => (dataset.awaitsCall || note.read()) && loadCalls(table));
  }
}

/**
 * The address names no version, since a page may be older than the server. It differs at each try,
 * since a browser remembers an import that failed.
 * @param {Table} [table]
 */
export function loadCalls(table) {
  loading ||=
    site.hasServer &&
    import(`/app/${lang}/calls.js?${failures}`).then(
      (calls) => calls.default(table),
      () =>
        setTimeout(() => ((loading = null), loadCalls(table)), retryDelay(failures++, 300, 1e4)),
    );
}
