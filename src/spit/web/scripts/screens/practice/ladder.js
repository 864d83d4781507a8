// The ladder. A rung is a short match of classic Spit, so its stars are among the player's bests.
import { find, findAll, setAttribute, setText } from "../../dom.js";
import {
  HIGHEST,
  KINDS,
  LEAD_FOR_TWO_STARS,
  LOWEST,
  SPEED_FOR_THREE_STARS,
} from "../../engine/constants.js";
import { visit } from "../../navigation/browser.js";
import { levelOf } from "../../session/queries.js";
import { changeSettings, settings } from "../../settings.js";
import { site } from "../../site.js";
import { clockTime, say, written } from "../../words.js";
/** @import { Bests } from "../../device/bests.js" */
/** @import { SavedGame } from "../../device/storage.js" */
/** @import { State } from "../../session/state.js" */

const rungs = /** @type {HTMLInputElement[]} */ (findAll('[name="rung"]'));
/** The card backs and tables that the stars earn. */
const looks = /** @type {HTMLInputElement[]} */ (findAll("[data-stars]"));

export class Ladder {
  #state;
  /**
   * The rung that the player has picked, if any.
   * @type {number | null}
   */
  #picked = null;
  /** The rung that was last scrolled into view. */
  #inView = 0;

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
    for (const rung of rungs) {
      rung.addEventListener("change", () => {
        this.#picked = this.#inView = Number(rung.value);
        state.changed();
      });
    }
    for (const look of looks) {
      look.addEventListener("change", () => changeSettings({ [look.name]: look.value }));
    }
  }

  get #level() {
    return this.#picked ?? Math.round(levelOf(this.#state));
  }

  /** The match at the chosen rung that was put aside, if any. */
  get #waiting() {
    const { unfinished } = this.#state.device;
    return unfinished.find(
      (game) => isRung(game) && game.actions && game.setup.level === this.#level,
    );
  }

  /** The game is played on the table's page, like any other against the computer. */
  start() {
    const [level, waiting] = [this.#level, this.#waiting];
    const isNext = level === Math.round(levelOf(this.#state));
    // A newcomer's game on auto level may leave the lowest rung, and so earn no stars there.
    const isAuto = settings.level === "auto" && isNext && level > LOWEST;
    visit(`${site.home}?ladder=${isAuto ? "auto" : level}${waiting ? `&game=${waiting.id}` : ""}`);
  }

  note() {
    return this.#picked;
  }

  /** @param {number | null} [picked] */
  open(picked = null) {
    this.#picked = picked;
    return false;
  }

  draw() {
    const [{ bests }, level] = [this.#state.device, this.#level];
    for (const rung of rungs) {
      const row = /** @type {HTMLElement} */ (rung.parentElement);
      const best = bests.wins[`${rung.value} spit short`];
      rung.checked = Number(rung.value) === level;
      setText(find("small", row), best ? say("ladder.best", { time: clockTime(best) }) : "");
      drawStars(find(".stars", row), bests.stars?.[rung.value] ?? 0);
    }
    const terms = { lead: LEAD_FOR_TWO_STARS, speed: SPEED_FOR_THREE_STARS[level - 1] };
    setText(find("#star-terms"), say(settings.relaxed ? "ladder.relaxed" : "ladder.terms", terms));
    setText(find("#all-stars"), `★ ${written(starsIn(bests))}`);
    setText(
      find("#start-label"),
      say(this.#waiting ? "ladder.carry_on" : "ladder.play", { level }),
    );
    drawLooks(starsIn(bests));
    // This comes last, because the texts around the list settle its height.
    if (this.#inView === level) return;
    const [list, row] = [find("#rungs"), findAll("#rungs label")[HIGHEST - level]];
    list.scrollTop = row.offsetTop - (list.clientHeight - row.offsetHeight) / 2;
    this.#inView = level;
  }
}

/** @param {SavedGame} game */
function isRung({ setup: { kind, rounds, rules } }) {
  return KINDS[kind].sets_level && rounds !== null && rules === "spit";
}

/**
 * @param {HTMLElement} element
 * @param {number} count
 */
function drawStars(element, count) {
  setText(element, "★".repeat(count).padEnd(3, "☆"));
  element.classList.toggle("earned", count > 0);
  setAttribute(element, "role", "img");
  setAttribute(element, "aria-label", say("ladder.stars", { count }));
  return element;
}

/** @param {number} stars */
function drawLooks(stars) {
  for (const look of looks) {
    look.checked = look.value === settings[look.name === "back" ? "back" : "felt"];
    look.disabled = stars < Number(look.dataset.stars);
  }
}

/** @param {Bests} bests */
function starsIn({ stars = {} }) {
  return Object.values(stars).reduce((sum, each) => sum + each, 0);
}
