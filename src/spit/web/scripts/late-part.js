// Fetches the part of the table's page that a first visit leaves out: words, markup, styles and
// script.
import { find, findAll, make } from "./dom.js";
import { MARK } from "./http.js";
import { site } from "./site.js";
import { addMessages } from "./words.js";

/** A request that takes longer than this is given up, so that another can be made. */
const ARRIVES_WITHIN_MS = 20_000;

const standIn = find("#loading-panel");
const { dataset } = standIn;
const [words, styles, script] = [dataset.words, dataset.styles, dataset.script].map(
  (address) => new URL(String(address), document.baseURI).href,
);
let imports = 0;

/**
 * Tries once.
 * @returns {Promise<any[] | "unreachable" | "outdated">} its features, or why it has not come. The
 *   page is outdated if the site no longer has its version.
 */
export async function fetchLatePart() {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), ARRIVES_WITHIN_MS);
  try {
    // They come side by side into the browser's cache, and are then used in order.
    const answers = await Promise.all(
      [words, styles, script].map((address) => fetch(address, { signal: patience.signal })),
    );
    if (site.hasServer && !answers.every(({ headers }) => headers.has(MARK))) return "unreachable";
    if (answers.some(({ status }) => status === 404)) return "outdated";
    const [text] = await Promise.all(answers.map((answer) => answer.text()));
    const { messages, markup } = JSON.parse(text);
    await addStyles();
    addMessages(messages);
    if (!imports) addMarkup(markup);
    // A browser remembers an import that failed, so each has an address of its own.
    return (await import(`${script}#${imports++}`)).default;
  } catch {
    return "unreachable";
  } finally {
    clearTimeout(timer);
  }
}

/** @param {string} markup the site's own, from templates/table-late.html */
function addMarkup(markup) {
  const parts = document.createRange().createContextualFragment(markup);
  document.body.append(...findAll("dialog", parts));
  standIn.before(parts);
}

function addStyles() {
  const link = Object.assign(make("link", ""), { rel: "stylesheet", href: styles });
  document.head.append(link);
  return new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
}
