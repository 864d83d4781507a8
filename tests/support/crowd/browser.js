// Just enough of a browser's tab to run a page's scripts. Elements are made on demand.
import { buildSync } from "esbuild";
import { readFileSync, readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { outside } from "./outside.js";

const ORIGIN = "http://spit.test";
const beside = (path) => fileURLToPath(new URL(path, import.meta.url));
const ENGLISH = beside("../../../src/spit/language/en/");
const MESSAGES = JSON.stringify(
  Object.assign(
    ...readdirSync(ENGLISH)
      .filter((part) => part.endsWith(".json"))
      .map((part) => JSON.parse(readFileSync(ENGLISH + part, "utf8"))),
  ),
);
const pages = {};

function bundleOf(name) {
  return buildSync({ entryPoints: [beside(name)], bundle: true, write: false }).outputFiles[0].text;
}

class Element extends EventTarget {
  dataset = {};
  classList = { add() {}, remove() {}, toggle() {} };
  children = [];
  textContent = "null";
  open = false;
  showModal = () => (this.open = true);
  close = () => (this.open = false);
  append = (...children) => this.children.push(...children);
  replaceChildren = (...children) => (this.children = children);
  getBoundingClientRect = () => ({});

  constructor(find) {
    super();
    this.querySelector = find;
    this.querySelectorAll = (selectors) => selectors.split(", ").map(find);
  }
}

export function storage() {
  const items = new Map();
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

/** The cookies that scripts write. network.py keeps those that the server sets. */
export function cookieJar() {
  const pairs = new Map();
  return {
    get: () => [...pairs.values()].join("; "),
    set: (line) => pairs.set(line.split("=")[0], line.split(";")[0]),
  };
}

export class Tab {
  /** The loaded page's globals, or null while there is no page. */
  window = null;
  path = "/";
  hidden = false;
  /** The games that it has shown a seat at. */
  satAt = new Set();
  #sessionStorage = storage();
  #life = new AbortController();
  #visitor;

  constructor(visitor) {
    this.#visitor = visitor;
  }

  /** Loads a page. One that fails to load, or is not the table's, leaves the tab without one. */
  async load(path = this.path) {
    this.close();
    const life = (this.#life = new AbortController());
    this.path = path;
    if (path === "/" && this.#visitor.hasOfflineApp) return this.#run({}, life.signal);
    const giveUp = outside.after(30_000, () => life.abort());
    const response = await this.#fetch(path, { signal: life.signal }).catch(() => null);
    outside.timers.delete(giveUp);
    if (response?.location) return this.load(response.location);
    const scripts =
      response?.text.matchAll(/id="(overview|invitation|tournament)">(.*?)<\/script>/g) ?? [];
    const data = Object.fromEntries([...scripts].map(([, id, json]) => [`#${id}`, json]));
    if (data["#overview"] || data["#tournament"]) this.#run(data, life.signal);
  }

  close() {
    this.#life.abort();
    this.window = null;
  }

  find(selector) {
    return this.window.document.querySelector(selector);
  }

  press(action) {
    this.find(`[data-action="${action}"]`).dispatchEvent(new Event("click"));
  }

  hide(hidden) {
    if (hidden === this.hidden) return;
    this.hidden = hidden;
    if (!this.window) return;
    this.window.document.hidden = hidden;
    this.window.document.dispatchEvent(new Event("visibilitychange"));
  }

  #run(data, signal) {
    const document = this.#document({ "#messages": MESSAGES, ...data });
    const events = new EventTarget();
    const location = new URL(this.path, ORIGIN);
    const whileAlive = (promise) =>
      new Promise((...ends) => promise.then(...ends.map((end) => (v) => signal.aborted || end(v))));
    const window = {
      document,
      location: Object.assign(location, { assign: () => this.load("/") }),
      history: { replaceState: (_, __, path) => (location.pathname = this.path = path) },
      localStorage: this.#visitor.localStorage,
      sessionStorage: this.#sessionStorage,
      addEventListener: events.addEventListener.bind(events),
      dispatchEvent: events.dispatchEvent.bind(events),
      matchMedia: () => new EventTarget(),
      performance: { now: () => outside.now, getEntriesByType: () => [] },
      Date: { now: () => 1e12 + outside.now },
      Math: Object.create(Math, { random: { value: () => outside.random() } }),
      crypto: { getRandomValues: (array) => array.map(() => outside.random() * 2 ** 31) },
      setTimeout: (callback, ms, value) =>
        outside.after(ms, () => signal.aborted || callback(value)),
      clearTimeout: (id) => outside.timers.delete(id),
      fetch: (path, options) => whileAlive(this.#fetch(path, options)),
      WebSocket: socketClass(this.#visitor, signal),
      MessageChannel: class {
        port1 = {};
      },
      BroadcastChannel: undefined,
      HTMLInputElement: class {},
      afterChange: (state) => this.#visitor.look(this, state),
    };
    this.window = window.window = window;
    const name = data["#tournament"] ? "tournament-page.js" : "page.js";
    pages[name] ??= new Function(...Object.keys(window), bundleOf(name));
    pages[name](...Object.values(window));
  }

  #document(texts) {
    const elements = new Map();
    function find(selector) {
      if (selector.includes("dialog[open]")) return [...elements.values()].find((e) => e.open);
      if (!elements.has(selector)) elements.set(selector, new Element(find));
      return elements.get(selector);
    }
    for (const [selector, text] of Object.entries(texts)) find(selector).textContent = text;
    find("#table").dataset.watch = this.path.match(/^\/watch\/(.*)/)?.[1];
    const document = Object.defineProperty(new Element(find), "cookie", this.#visitor.cookies);
    return Object.assign(document, {
      hidden: this.hidden,
      documentElement: { lang: "en", dataset: {} },
      createElement: () => new Element(find),
    });
  }

  #fetch(path, { method = "GET", body = null, signal } = {}) {
    return new Promise((resolve, reject) => {
      const hear = (what, status, text, named) => {
        outside.close(id);
        if (what !== "reply") return reject(new TypeError("failed"));
        const [headers, location] = [new Map(Object.entries(named)), named.Location];
        const json = async () => JSON.parse(text);
        resolve({ status, text, location, headers, ok: status < 300, json });
      };
      const { number, cookies } = this.#visitor;
      const id = outside.open(hear, "request", number, method, path, body, cookies.get());
      signal?.addEventListener("abort", () => hear("failed"));
    });
  }
}

function socketClass({ number, cookies }, life) {
  const open = new Set();
  life.addEventListener("abort", () => open.forEach((socket) => socket.close()));
  return class {
    static OPEN = 1;
    readyState = 0;

    constructor(url) {
      const hear = (what, data) => {
        if (what === "open") this.readyState = 1;
        if (what === "closed") this.close();
        this[{ open: "onopen", message: "onmessage", closed: "onclose" }[what]]?.({ data });
      };
      const path = url.replace("ws://spit.test", "");
      this.id = outside.open(hear, "socket", number, path, cookies.get());
      open.add(this);
    }

    send(text) {
      outside.effects.push(["say", this.id, text]);
    }

    close() {
      this.readyState = 3;
      open.delete(this);
      outside.close(this.id);
    }
  };
}
