// What every page does as it opens, so that a reload, Back and the other language lose nothing.
import { find, findAll } from "../dom.js";
import { remembered } from "../remembered.js";
import { site } from "../site.js";
import { address, reload, setAddress } from "./browser.js";
import { arrivalOf } from "./route.js";

const FIELDS = ".field:not(#secret), form :is(textarea, [type=radio], [type=checkbox]:optional)";

const languages = /** @type {HTMLAnchorElement[]} */ (findAll(".languages a"));
/** @type {Set<HTMLInputElement>} */
const changedFields = new Set();
/** @type {Record<string, string | boolean>} */
let typedBefore = {};

/** Gives how the page was come to. */
export function enterPage() {
  const url = address();
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const isFromSite = document.referrer.startsWith(origin + site.root);
  const arrival = arrivalOf(visit?.type, url.searchParams.has("lang"), isFromSite);
  // A choice of language is made once. Left in the address, Back to it would choose again.
  if (url.searchParams.has("lang")) {
    url.searchParams.delete("lang");
    setAddress(url);
  }
  findAll(".menu").forEach(closeWhenDone);
  listenToLanguages();
  keepWhatIsTyped(arrival === "reload");
  return arrival;
}

/** The page's address with no language in it, from the site's root. */
export function pagePath() {
  const [first, ...rest] = address().pathname.slice(site.root.length).split("/");
  const hasPrefix = languages.some(({ hreflang }) => hreflang === first);
  return (hasPrefix ? rest : [first, ...rest]).join("/").replace(/\/?(index\.html)?$/, "");
}

/** Puts back what had been typed, also into fields that have only now been shown. */
export function restoreTyped() {
  for (const field of /** @type {HTMLInputElement[]} */ (findAll(FIELDS))) {
    const value = typedBefore[keyOf(field)];
    if (value === undefined || field.closest("dialog:not([open])")) continue;
    delete typedBefore[keyOf(field)];
    changedFields.add(field);
    if (typeof value === "boolean") field.checked = value;
    else {
      field.value = value;
      field.dispatchEvent(new Event("change"));
    }
  }
}

/**
 * What is in the field has been saved, so a reload shows the server's word for it.
 * @param {HTMLInputElement} field
 */
export function forgetTyped(field) {
  changedFields.delete(field);
}

/**
 * Whether a click is one that follows a link in this tab.
 * @param {MouseEvent} click
 */
export function isPlain({ ctrlKey, metaKey, shiftKey, altKey, defaultPrevented }) {
  return !(ctrlKey || metaKey || shiftKey || altKey || defaultPrevented);
}

/**
 * Closes a menu on a click of one of its buttons, a touch outside it, Escape, or leaving the page.
 * @param {HTMLElement} menu
 */
function closeWhenDone(menu) {
  const close = () => menu.removeAttribute("open");
  menu.addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && close());
  addEventListener(
    "pointerdown",
    ({ target }) => /** @type {Element} */ (target).closest(".menu, .languages") || close(),
  );
  addEventListener("pagehide", close);
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    if (menu.contains(document.activeElement)) find("summary", menu).focus();
    close();
  });
}

/** The other language takes this page's place, at the address that the page has by then. */
function listenToLanguages() {
  for (const link of languages) {
    const { pathname } = link;
    const point = () => {
      const [url, path] = [address(), `/${pagePath()}`];
      url.pathname = !site.hasServer || pathname.endsWith(path) ? pathname : path;
      url.searchParams.set("lang", link.hreflang);
      return (link.href = url.href);
    };
    link.addEventListener("pointerdown", point);
    link.addEventListener("click", (click) => {
      point();
      if (!isPlain(click)) return;
      click.preventDefault();
      reload(link.href);
    });
  }
}

/** @param {boolean} isAgain */
function keepWhatIsTyped(isAgain) {
  /** @type {ReturnType<typeof remembered<typeof typedBefore>>} */
  const typed = remembered("spit.typed", pagePath());
  typedBefore = (isAgain && typed.read()) || {};
  restoreTyped();
  addEventListener("input", ({ target }) => {
    const field = /** @type {HTMLInputElement} */ (target);
    if (field.matches(FIELDS) && field.type !== "file") changedFields.add(field);
  });
  addEventListener("pagehide", () => {
    const entries = [...changedFields]
      .filter((field) => !field.closest("dialog:not([open]), [hidden]"))
      .map((field) => [
        keyOf(field),
        /radio|checkbox/.test(field.type) ? field.checked : field.value,
      ]);
    typed.write(null);
    if (entries.length) remembered("spit.typed", pagePath()).write(Object.fromEntries(entries));
  });
}

/** @param {HTMLInputElement} field */
function keyOf({ id, name, type, value }) {
  return id || (/radio|checkbox/.test(type) ? `${name} ${value}` : name);
}
