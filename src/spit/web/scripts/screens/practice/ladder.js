// The ladder. A rung is a short match of classic Spit, so its stars are among the player's bests.
import { marksOf, nextRung } from "../../device/bests.js";
import { find, findAll, make, setAttribute, setText } from "../../dom.js";
import {
  HIGHEST,
  KINDS,
  LEAD_FOR_TWO_STARS,
  SPEED_FOR_THREE_STARS,
} from "../../engine/constants.js";
import { cardsHeld } from "../../engine/rules/view.js";
import { drawLead } from "../../hud/lead.js";
import { resumeGame, startGame } from "../../session/actions.js";
import { panelOf } from "../../session/queries.js";
import { changeSettings, settings } from "../../settings.js";
import { clockTime, say, written } from "../../words.js";
import { drawResult } from "./result.js";
/** @import { Bests } from "../../device/bests.js" */
/** @import { SavedGame } from "../../device/storage.js" */
/** @import { Result } from "../../protocol.js" */
/** @import { Game } from "../../session/game.js" */
/** @import { State } from "../../session/state.js" */

/** After three stars at the first win, the next rung that is offered is this much higher. */
const LEAP = 3;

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
    const { bests, autoLevel, unfinished } = this.#state.device;
    const waiting = unfinished.find((game) => isRung(game) && game.actions > 0);
    return this.#picked ?? waiting?.setup.level ?? nextRung(bests, autoLevel);
  }

  /** The match at the chosen rung that was put aside, if any. */
  get #waiting() {
    const { unfinished } = this.#state.device;
    return unfinished.find(
      (game) => isRung(game) && game.actions && game.setup.level === this.#level,
    );
  }

  start() {
    const game = this.#waiting?.id;
    if (game) resumeGame(this.#state, { game, key: null, onDevice: true });
    else this.#play(this.#level);
  }

  note() {
    return this.#picked;
  }

  /** @param {number | null} [picked] */
  open(picked = null) {
    this.#picked = picked;
    return false;
  }

  follow() {
    if (this.#state.near.session.game) [this.#picked, this.#inView] = [null, 0];
  }

  draw() {
    const { game } = this.#state.near.session;
    drawLead(this.#state);
    if (game?.update.result) this.#drawResult(game, game.update.result);
    else if (panelOf(this.#state) === "start") this.#drawRungs();
  }

  /** @param {number} level */
  #play(level) {
    startGame(this.#state, { kind: "computer", level, short: true, rules: "spit" });
  }

  #drawRungs() {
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

  /**
   * @param {Game} game
   * @param {Result} result
   */
  #drawResult({ setup, view }, result) {
    const { recap } = this.#state;
    if (!recap?.summary) return;
    const { highlights, relaxed } = recap.summary;
    const [level, isWon] = [setup.level, result.winner === 0];
    const lead = cardsHeld(view, 1) - cardsHeld(view, 0);
    const stars = marksOf(setup, result, highlights, relaxed, lead).stars?.[level] ?? 0;
    const [had, total] = [recap.earlier.stars?.[level] ?? 0, starsIn(recap.earlier)];
    const isQuickest = stars > 0 && result.ms < recap.earlier.wins[`${level} spit short`];
    const next = Math.min(level + (!isWon ? 0 : stars === 3 && !had ? LEAP : 1), HIGHEST);
    const needed = { lead: LEAD_FOR_TWO_STARS, speed: SPEED_FOR_THREE_STARS[level - 1] };
    const earned = looksEarned(total, total + Math.max(stars - had, 0));
    drawResult(this.#state, {
      title: say(isWon ? "ladder.won" : "over.lost", { level }),
      isGood: isWon,
      picture: {
        of: `${recap.game} ${stars}`,
        make: () => [drawStars(make("div", "stars"), stars)],
      },
      detail: say(relaxed ? "ladder.relaxed" : `ladder.after.${stars}`, needed),
      news: earned
        ? say("ladder.earned", { look: earned })
        : isQuickest
          ? say("ladder.quickest")
          : "",
      figures: [
        [
          result.reason === "resigned" ? "–" : written(Math.abs(lead)),
          say(isWon ? "ladder.ahead" : "ladder.behind"),
        ],
        [written(highlights.cards_a_minute ?? "–"), say("summary.speed")],
        [clockTime(result.ms), say("summary.time")],
      ],
      again: next === level ? say("over.again") : say("ladder.play", { level: next }),
      press: () => this.#play(next),
    });
  }
}

/** @param {SavedGame} game */
function isRung({ setup: { kind, rounds, rules, auto_level } }) {
  return KINDS[kind].sets_level && rounds !== null && rules === "spit" && !auto_level;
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

/**
 * The name of the look that going from one count of stars to another has earned, or "".
 * @param {number} before
 * @param {number} after
 */
function looksEarned(before, after) {
  const earned = looks.find(
    ({ dataset }) => before < Number(dataset.stars) && Number(dataset.stars) <= after,
  );
  return earned?.parentElement ? String(find("b", earned.parentElement).textContent) : "";
}
