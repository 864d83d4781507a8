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
  const define = { "import.meta.url": JSON.stringify("http://spit.test/static/bundles/") };
  const options = { entryPoints: [beside(name)], bundle: true, write: false, define };
  return buildSync(options).outputFiles[0].text;
}

/** Node 20 holds a listener's tie to its `signal` weakly, and can lose it to the collector. */
class Target extends EventTarget {
  addEventListener(type, listener, { signal, ...options } = {}) {
    super.addEventListener(type, listener, options);
    signal?.addEventListener("abort", () => this.removeEventListener(type, listener, options));
  }
}

class Element extends Target {
  dataset = {};
  style = {};
  classList = { add() {}, remove() {}, toggle() {} };
  children = [];
  textContent = "null";
  open = false;
  /** Whoever wants to know when it opens or closes. */
  observers = new Set();
  showModal = () => this.#setOpen(true);
  close = () => this.#setOpen(false);
  attributes = {};
  setAttribute = (name, value) => (this.attributes[name] = value);
  getAttribute = () => null;
  append = (...children) => this.children.push(...children);
  remove = () => (this.isRemoved = true);
  contains = () => false;
  matches = () => false;
  animate = () => {};
  getAnimations = () => [];
  replaceChildren = (...children) => (this.children = children);
  getBoundingClientRect = () => ({});

  constructor(find, findAll, id) {
    super();
    Object.assign(this, { querySelector: find, querySelectorAll: findAll, id });
  }

  #setOpen(open) {
    this.open = open;
    queueMicrotask(() => this.observers.forEach((observer) => observer()));
  }
}

class Anchor {
  closest = () => this;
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
  /** Its history. Back loads nothing between entries that have the same `page`. */
  #entries = [{ path: null }];
  #at = 0;
  hidden = false;
  /** The games that it has shown a seat at. */
  satAt = new Set();
  #sessionStorage = storage();
  #life = new AbortController();
  #type = "navigate";
  #visitor;

  constructor(visitor) {
    this.#visitor = visitor;
  }

  get path() {
    return this.#entries[this.#at].path;
  }

  /** Follows a link. One that is on the site names the page that it was on. */
  visit(path, referrer = "") {
    this.#entries.splice(++this.#at, Infinity, { path, referrer, page: {}, state: null });
    return this.#load("navigate");
  }

  reload() {
    return this.#load("reload");
  }

  /** Back or Forward. The first entry is outside the site. */
  go(steps) {
    const [from, to] = [this.#entries[this.#at], this.#entries[this.#at + steps]];
    if (!to) return;
    this.#at += steps;
    if (to.page !== from.page || !this.window) return this.#load("back_forward");
    this.window.dispatchEvent(Object.assign(new Event("popstate"), { state: to.state }));
  }

  /** Taps a link in the page, whose scripts decide where that leads. */
  tapLink(path) {
    const link = Object.assign(new Anchor(), { href: ORIGIN + path });
    const click = new Event("click", { cancelable: true });
    this.window.dispatchEvent(Object.defineProperty(click, "target", { value: link }));
  }

  /** A page that fails to load, or has no table, leaves the tab without one. */
  async #load(type) {
    this.close();
    const life = (this.#life = new AbortController());
    const { path } = this;
    this.#type = type;
    if (path === null) return;
    if (path === "/" && this.#visitor.hasOfflineApp) return this.#run({}, life.signal);
    const giveUp = outside.after(30_000, () => life.abort());
    const response = await this.#fetch(path, { signal: life.signal }).catch(() => null);
    outside.timers.delete(giveUp);
    if (response?.location) {
      this.#entries[this.#at].path = response.location;
      return this.#load(type);
    }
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

  /** The buttons of the call that is showing, if one is. */
  get callButtons() {
    const banner = this.window.document.body.banner;
    return banner && !banner.isRemoved ? banner.children.filter(({ onclick }) => onclick) : [];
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
    const events = new Target();
    const entry = () => this.#entries[this.#at];
    const pathOf = (url) => String(url).replace(ORIGIN, "");
    const soon = (act) => outside.after(5, () => signal.aborted || act());
    const whileAlive = (promise) =>
      new Promise((...ends) => promise.then(...ends.map((end) => (v) => signal.aborted || end(v))));
    const window = {
      document,
      origin: ORIGIN,
      location: {
        get href() {
          return ORIGIN + entry().path;
        },
        assign: (url) => soon(() => this.visit(pathOf(url), `${ORIGIN}/`)),
        reload: () => soon(() => this.reload()),
      },
      history: {
        get state() {
          return entry().state;
        },
        replaceState: (state, _, url = this.path) =>
          Object.assign(entry(), { state, path: pathOf(url) }),
        pushState: (state) => {
          const next = { ...entry(), state };
          this.#entries.splice(++this.#at, Infinity, next);
        },
        go: (steps) => soon(() => this.go(steps)),
        back: () => soon(() => this.go(-1)),
      },
      localStorage: this.#visitor.localStorage,
      sessionStorage: this.#sessionStorage,
      addEventListener: events.addEventListener.bind(events),
      dispatchEvent: events.dispatchEvent.bind(events),
      matchMedia: () => new EventTarget(),
      performance: { now: () => outside.now, getEntriesByType: () => [{ type: this.#type }] },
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
      CALLS: {},
      innerHeight: 0,
      ResizeObserver: class {
        observe() {}
      },
      HTMLInputElement: class {},
      HTMLAnchorElement: Anchor,
      HTMLDialogElement: Element,
      MutationObserver: function (changed) {
        const observer = () => signal.aborted || changed();
        let observed = [];
        this.observe = (element) => {
          const { body, querySelectorAll } = window.document;
          observed = element === body ? querySelectorAll("dialog") : [element];
          for (const each of observed) each.observers.add(observer);
        };
        this.disconnect = () => observed.forEach((each) => each.observers.delete(observer));
      },
      afterChange: (state) => this.#visitor.look(this, state),
    };
    this.window = window.window = window;
    const name = data["#tournament"] ? "tournament-page.js" : "page.js";
    pages[name] ??= new Function(...Object.keys(window), bundleOf(name));
    pages[name](...Object.values(window));
  }

  #document(texts) {
    const elements = new Map();
    const make = (id) => new Element(find, findAll, id);
    function find(selector) {
      if (selector.startsWith("dialog")) return findAll(selector)[0];
      if (!elements.has(selector)) elements.set(selector, make(selector.slice(1)));
      return elements.get(selector);
    }
    function findAll(selectors) {
      if (!selectors.startsWith("dialog")) {
        return selectors.startsWith(".") ? [] : selectors.split(", ").map(find);
      }
      const dialogs = ["#give-up", "#missed"].map(find);
      return dialogs.filter(({ open }) => open || !selectors.includes("[open]"));
    }
    for (const [selector, text] of Object.entries(texts)) find(selector).textContent = text;
    find("#table").dataset.watch = this.path.match(/^\/watch\/(.*)/)?.[1];
    const document = Object.defineProperty(make(), "cookie", this.#visitor.cookies);
    return Object.assign(document, {
      hidden: this.hidden,
      documentElement: Object.assign(make(), { lang: "en" }),
      createElement: () => make(),
      createElementNS: () => make(),
      elementFromPoint: () => null,
      body: {
        appendChild: (child) => child,
        append(banner) {
          this.banner = Object.assign(banner, { isRemoved: false });
        },
      },
      baseURI: ORIGIN + this.path,
      referrer: this.#entries[this.#at].referrer,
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
