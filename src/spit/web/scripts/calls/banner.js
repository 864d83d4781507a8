// The banner that shows a call. It lies over the page's top bar, and over any dialog.
import { findAll, make, makeSvg, setText } from "../dom.js";
import { callInTitle } from "../title.js";
import { clockTime, isolated, say } from "../words.js";
/** @import { Call } from "../protocol.js" */

/** It takes no tap for so long after it has arrived, or after a tap on anything else. */
const DEAF_MS = 500;
/** A tap that it ignores starts that wait again, until this long has passed. */
const LONGEST_DEAF_MS = 1500;
/** A screen reader hears a live region change only once it has noticed the region. */
const SPEAK_AFTER_MS = 250;
const LONGEST_NAME_IN_TITLE = 10;

export class Banner {
  #picture = make("span", "call-picture");
  #title = make("b", "");
  #detail = make("bdi", "");
  #clock = make("span", "call-clock");
  #accept = button("accept");
  #close = button("close-call");
  #bar = make("span", "call-time");
  #spoken = make("span", "unseen");
  #element = make(
    "section",
    "",
    this.#picture,
    make("span", "call-words", this.#title, make("small", "", this.#detail, this.#clock)),
    this.#accept,
    this.#close,
    this.#bar,
    this.#spoken,
  );
  /** @type {{call: Call, name: string, endsAt: number} | null} */
  #shown = null;
  /** Ends all that goes on while it shows. */
  #showing = new AbortController();
  /**
   * What had the focus before Tab led to the banner. Undefined until it has.
   * @type {Element | null | undefined}
   */
  #focusedBefore;
  #tickTimer = 0;
  #deafTimer = 0;
  #deafSince = 0;

  /**
   * @param {(call: Call) => void} accept
   * @param {(call: Call) => void} close
   */
  constructor(accept, close) {
    this.#element.id = "call";
    this.#spoken.setAttribute("role", "alert");
    this.#close.append(icon("#icon-close"));
    this.#accept.onclick = () => this.#shown && accept(this.#shown.call);
    this.#close.onclick = () => this.#shown && close(this.#shown.call);
    // A click must leave the keys with the game.
    this.#element.onmousedown = (event) => event.preventDefault();
  }

  /**
   * @param {Call} call
   * @param {string} name tells it from other calls
   * @param {number} endsAt by `Date.now()`
   * @returns {boolean} whether it has only now appeared
   */
  show(call, name, endsAt) {
    const isNew = this.#shown?.name !== name;
    if (!isNew && this.#shown?.endsAt === endsAt) return false;
    if (isNew) this.hide();
    if (endsAt <= Date.now()) return (this.hide(), false);
    this.#shown = { call, name, endsAt };
    this.#fill(call);
    if (isNew) this.#arrive(call);
    this.#runBar(endsAt - Date.now(), call.total_ms);
    this.#tick();
    return isNew;
  }

  hide() {
    if (!this.#shown) return;
    this.#shown = null;
    this.#showing.abort();
    clearTimeout(this.#tickTimer);
    const hadFocus = this.#element.contains(document.activeElement);
    this.#element.remove();
    document.documentElement.classList.remove("called");
    if (hadFocus && this.#focusedBefore instanceof HTMLElement) this.#focusedBefore.focus();
    callInTitle("");
  }

  /** @param {Call} call */
  #fill(call) {
    const isCup = Boolean(call.tournament);
    const face = `${CALLS.faces}#${call.face ?? "person"}`;
    this.#element.className = `${isCup ? "for-cup" : ""} ${this.#deafTimer ? "arriving" : ""}`;
    this.#picture.replaceChildren(icon(isCup ? "#icon-tournament" : face, isCup));
    this.#element.setAttribute("aria-label", titleOf(call));
    setText(this.#title, titleOf(call));
    setText(this.#detail, detailOf(call));
    setText(this.#accept, say(isCup ? "call.go" : "call.play"));
    this.#close.setAttribute(
      "aria-label",
      say(isFromSearch(call) ? "call.decline" : call.link ? "call.not_now" : "call.hide"),
    );
  }

  /** @param {Call} call */
  #arrive(call) {
    const { signal } = (this.#showing = new AbortController());
    // An invitation's own button has done its job once its panel is hidden.
    for (const old of findAll('[hidden] [data-action="accept"]')) delete old.dataset.action;
    this.#focusedBefore = undefined;
    this.#spoken.replaceChildren();
    document.documentElement.classList.add("called");
    this.#deafen(true);
    this.#stayOnTop();
    const dialogs = new MutationObserver(() => this.#stayOnTop());
    dialogs.observe(document.body, { subtree: true, attributeFilter: ["open"] });
    const text = say("call.spoken", { title: titleOf(call), detail: detailOf(call) });
    const speaking = setTimeout(() => setText(this.#spoken, text), SPEAK_AFTER_MS);
    signal.onabort = () => {
      dialogs.disconnect();
      clearTimeout(speaking);
    };
    addEventListener("pointerdown", (event) => this.#hearTap(event), { signal, capture: true });
    addEventListener("keydown", (event) => this.#hearKey(event), { signal });
  }

  /** A modal dialog puts all that is outside it out of reach, so the banner moves into it. */
  #stayOnTop() {
    const dialog = document.elementFromPoint(0, innerHeight / 2)?.closest("dialog[open]");
    const parent = dialog ?? document.body;
    if (this.#element.parentNode !== parent) parent.append(this.#element);
  }

  /**
   * @param {number} leftMs
   * @param {number} totalMs
   */
  #runBar(leftMs, totalMs) {
    const isStill = document.documentElement.dataset.motion === "reduced";
    const easing = isStill ? `steps(${Math.ceil(leftMs / 1000)})` : "linear";
    const transform = [`scaleX(${leftMs / Math.max(leftMs, totalMs)})`, "scaleX(0)"];
    for (const earlier of this.#bar.getAnimations()) earlier.cancel();
    this.#bar.animate({ transform }, { duration: leftMs, easing, fill: "forwards" });
  }

  #tick() {
    clearTimeout(this.#tickTimer);
    const leftMs = (this.#shown?.endsAt ?? 0) - Date.now();
    if (leftMs <= 0) return this.hide();
    setText(this.#clock, clockTime(Math.ceil(leftMs / 1000) * 1000));
    callInTitle(`● ${this.#title.textContent}`);
    this.#tickTimer = setTimeout(() => this.#tick(), leftMs % 1000 || 1000);
  }

  /** @param {PointerEvent} event */
  #hearTap({ target }) {
    if (!this.#element.contains(/** @type {Node} */ (target))) this.#deafen(true);
    else if (this.#deafTimer && performance.now() - this.#deafSince < LONGEST_DEAF_MS - DEAF_MS) {
      this.#deafen(false);
    }
  }

  /** @param {boolean} isAfresh */
  #deafen(isAfresh) {
    if (isAfresh) this.#deafSince = performance.now();
    this.#element.classList.add("arriving");
    clearTimeout(this.#deafTimer);
    this.#deafTimer = setTimeout(() => {
      this.#deafTimer = 0;
      this.#element.classList.remove("arriving");
    }, DEAF_MS);
  }

  /**
   * The first Tab leads to the banner, wherever the focus is. No other key is touched.
   * @param {KeyboardEvent} event
   */
  #hearKey(event) {
    const isPlainTab = event.key === "Tab" && !(event.shiftKey || event.ctrlKey || event.altKey);
    if (!isPlainTab || this.#focusedBefore !== undefined) return;
    event.preventDefault();
    this.#focusedBefore = document.activeElement;
    this.#accept.focus();
  }
}

/**
 * Whether it is a stranger's, whom closing the banner turns down.
 * @param {Call} call
 */
export function isFromSearch({ cause }) {
  return cause === "match";
}

/**
 * Whether a name would make a title run to three lines. It then goes below, where it can be cut.
 * @param {string | null} name
 */
function isLong(name) {
  return Number(name?.length) > LONGEST_NAME_IN_TITLE;
}

/** @param {Call} call */
function titleOf({ cause, name }) {
  if (cause === "friend" && isLong(name)) return say("call.friend.unnamed");
  return say(`call.${cause}`, { name: isolated(name ?? "") });
}

/** @param {Call} call */
function detailOf({ tournament, name, title, score, length }) {
  if (score && !isLong(name)) {
    const [wins, losses] = score;
    const side = wins > losses ? "ahead" : wins < losses ? "behind" : "level";
    return `${say(`start.length.${length}`)} · ${say(`call.score.${side}`, { wins, losses })}`;
  }
  if (!name) return title ? isolated(title) : say("online.guest");
  return tournament ? say("call.you_play", { name: isolated(name) }) : isolated(name);
}

/** @param {string} action */
function button(action) {
  const element = make("button", "");
  element.setAttribute("type", "button");
  element.dataset.action = action;
  return element;
}

/**
 * @param {string} href
 * @param {boolean} [isLineArt]
 */
function icon(href, isLineArt = true) {
  const svg = makeSvg("svg", { class: isLineArt ? "icon" : "", "aria-hidden": "true" });
  svg.append(makeSvg("use", { href }));
  return svg;
}
