// Takes the reader of a static site to the page in their language, as the server would otherwise
// choose it. It is inlined, so that the other language never shows first.
import { address, reload } from "../navigation/browser.js";

(function () {
  const KEY = "spit.language";
  const shown = document.documentElement.lang;
  const { searchParams: query, search, hash } = address();
  let chosen = query.get("lang");
  try {
    if (chosen === shown) localStorage.setItem(KEY, shown);
    chosen ??= localStorage.getItem(KEY);
  } catch {
    // Blocked storage: the pages' own links keep to their language.
  }

  /** @type {NodeListOf<HTMLLinkElement>} */
  const links = document.querySelectorAll("link[hreflang]");
  const others = new Map([...links].map((link) => [link.hreflang, new URL(link.href).pathname]));
  const hasJustArrived = !document.referrer.startsWith(origin);
  // A link into a language's folder is meant as one, so only the root's pages follow the browser.
  const { root, home } = document.documentElement.dataset;
  if (!chosen && hasJustArrived && home === root) {
    const liked = navigator.languages.flatMap((tag) => [tag, tag.split("-")[0]]);
    chosen = liked.find((code) => code === shown || others.has(code)) ?? null;
  }
  const other = others.get(chosen ?? shown);
  if (other) reload(other + search + hash);
})();
