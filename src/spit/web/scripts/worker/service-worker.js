// The service worker. It keeps one whole version of the app, so that the game opens at once and
// with no network. It never touches the games, which are in IndexedDB. See docs/developers/page.md.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = worker.registration.scope;
/** Several copies of the app can share a host, so each cache's name begins with its own place. */
const PREFIX = `spit ${ROOT} `;
const CACHE = `${PREFIX}version ${APP.version}`;
const LANGUAGE = { cache: `${PREFIX}language`, key: `${ROOT}language` };
/** How long the network may take over a page of which we have a copy, and over any other. */
const PATIENCE_MS = { kept: 2000, other: 12_000 };
/** The header on each of the server's answers. One without it is a proxy's, or a sign-in page. */
const MARK = "X-Spit";

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(ROOT)) return;
  if (request.mode === "navigate") event.respondWith(pageFor(request));
  else if (request.url.startsWith(`${ROOT}static/`)) event.respondWith(fileFor(request));
});

/** Fetches the whole version, or fails and leaves the present one in place. */
async function install() {
  const pages = [...Object.values(APP.pages), APP.offline ?? {}].flatMap(Object.values);
  const fetched = await Promise.all([
    ...Object.entries(APP.files).map(([file, integrity]) => download(file, integrity)),
    ...[...new Set(pages)].map((page) => download(page)),
  ]);
  const cache = await caches.open(CACHE);
  await Promise.all(fetched.map(({ url, response }) => cache.put(url, response)));
  if (APP.offline && !(await readLanguage())) {
    await learnLanguage(await fetch(`${ROOT}about`, { method: "HEAD" }));
  }
  // An open page needs nothing more from its version, and reloads when its player is between games.
  await worker.skipWaiting();
}

/**
 * @param {string} path
 * @param {string} [integrity] a file's hash. A page has none, so its text has to show its version
 */
async function download(path, integrity) {
  const url = new URL(path, ROOT).href;
  const cache = integrity ? "default" : "no-cache";
  const response = await fetch(url, { cache, integrity, redirect: "error" });
  // Reading it now frees the connection for the next file.
  const text = await response.clone().text();
  if (!response.ok || !(integrity || text.includes(APP.mark))) {
    throw new Error(`${url} is missing, or of another version`);
  }
  return { url, response };
}

/** Deletes old versions, but for the last: a page of that one may be loading just now. */
async function activate() {
  const names = await caches.keys();
  const older = names.filter((name) => name.startsWith(`${PREFIX}version`) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * A file's address names its version, so whichever cache has it has the right one.
 * @param {Request} request
 */
async function fileFor(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

/** @param {Request} request */
function pageFor(request) {
  const url = new URL(request.url);
  const path = url.pathname.slice(new URL(ROOT).pathname.length).replace(/index\.html$/, "");
  return APP.offline ? serversPage(request, path, APP.offline) : staticPage(request, path);
}

/**
 * @param {Request} request
 * @param {string} path
 */
async function staticPage(request, path) {
  if (Object.hasOwn(APP.pages, `${path}/`)) {
    return Response.redirect(`${ROOT}${path}/${new URL(request.url).search}`);
  }
  return (Object.hasOwn(APP.pages, path) && (await keptPage(APP.pages[path]))) || fetch(request);
}

/**
 * It picks a kept page's language as server/http/languages.py would.
 * @param {Request} request
 * @param {string} address
 * @param {Record<string, string>} offline
 */
async function serversPage(request, address, offline) {
  const [first, ...rest] = address.split("/");
  const prefix = APP.prefixed.includes(first) ? first : null;
  const path = prefix ? rest.join("/") : address;
  const copies = Object.hasOwn(APP.pages, path) ? APP.pages[path] : null;
  const isTable = path === "";

  const asked = new URL(request.url).searchParams.get("lang");
  const isChoosing = asked !== null && Object.hasOwn(offline, asked);
  if (isChoosing) await writeLanguage({ code: asked, isChosen: true, isUntold: true });
  const language = await readLanguage();
  const followsPrefix = !isChoosing && ((copies && !isTable) || !language?.isChosen);
  const code = (followsPrefix && prefix) || language?.code;
  const kept = copies && (await keptPage(copies, code));
  // The table asks the server about its player by itself, so it waits only to change language.
  if (kept && isTable && !isChoosing && code === language?.code) return kept;

  const live = livePage(request, language);
  /** @type {Promise<undefined>} */
  const overdue = new Promise((resolve) =>
    setTimeout(resolve, PATIENCE_MS[kept ? "kept" : "other"]),
  );
  const page = await Promise.race([live, overdue]);
  if (page?.headers.has(MARK)) return page;
  // A redirect hides its headers, and someone else's sign-in form may be the only way on.
  const leadsOn = page && page.status < 500 ? page : null;
  return kept ?? leadsOn ?? (await keptPage(offline, code)) ?? Response.error();
}

/**
 * @param {Record<string, string>} copies
 * @param {string} [language]
 */
function keptPage(copies, language = "") {
  const url = new URL(copies[language] ?? Object.values(copies)[0], ROOT);
  return caches.match(url, { cacheName: CACHE, ignoreVary: true });
}

/**
 * What the network answers, or null if it does not.
 * @param {Request} request
 * @param {Language | null} language
 */
async function livePage(request, language) {
  const url = new URL(request.url);
  const mustTell = language?.isUntold && !url.searchParams.has("lang");
  if (mustTell) url.searchParams.set("lang", language.code);
  try {
    const response = await (mustTell ? fetch(url, { redirect: "manual" }) : fetch(request));
    await learnLanguage(response);
    return response;
  } catch {
    return null;
  }
}

/**
 * @typedef {object} Language The server keeps it in a cookie, which a worker cannot read.
 * @property {string} code
 * @property {boolean} [isChosen] it is the cookie's, and not just the browser's
 * @property {boolean} isUntold the player chose it, and the server has yet to hear of that
 */

/** @returns {Promise<Language | null>} */
async function readLanguage() {
  return (await caches.match(LANGUAGE.key, { cacheName: LANGUAGE.cache }))?.json() ?? null;
}

/** @param {Language} language */
async function writeLanguage(language) {
  try {
    const cache = await caches.open(LANGUAGE.cache);
    await cache.put(LANGUAGE.key, new Response(JSON.stringify(language)));
  } catch {
    // Full storage must not keep a page from opening.
  }
}

/** @param {Response} page */
async function learnLanguage(page) {
  const chosen = page.headers.get("X-Spit-Language");
  const code = chosen ?? page.headers.get("Content-Language");
  if (!code || !page.headers.has(MARK)) return;
  await writeLanguage({ code, isChosen: chosen !== null, isUntold: false });
}
