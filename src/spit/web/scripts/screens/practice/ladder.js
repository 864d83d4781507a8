// The ladder. A rung is a short match of classic Spit, so its stars are among the player's bests.
import { isStill } from "../../board/motion.js";
import { starsIn } from "../../device/bests.js";
import { find, findAll, make, setAttribute, setText, whenChanged } from "../../dom.js";
import { heldItsLevel } from "../../engine/coach/first-game.js";
import {
  HIGHEST,
  KINDS,
  LEAD_FOR_TWO_STARS,
  LOWEST,
  SHORT_MATCH_ROUNDS,
  SPEED_FOR_THREE_STARS,
} from "../../engine/constants.js";
import { FACES } from "../../hud/nameplates.js";
import { visit } from "../../navigation/browser.js";
import { lineOf, rivalName } from "../../rivals.js";
import { identityOf, levelOf } from "../../session/queries.js";
import { settings } from "../../settings.js";
import { site } from "../../site.js";
import { clockTime, say, written } from "../../words.js";
import { drawLooks, listenToLooks } from "./looks.js";
import { drawTrail } from "./trail.js";
/** @import { SavedGame } from "../../device/storage.js" */
/** @import { News, State } from "../../session/state.js" */

const STARS_A_RUNG = 3;

const radios = /** @type {HTMLInputElement[]} */ (findAll('[name="rung"]'));

export class Ladder {
  #state;
  /**
   * The rung that the player has picked in place of their next opponent's, if any.
   * @type {number | null}
   */
  #picked = null;
  /** Until the device has been read, nobody knows who is next. */
  #isKnown = false;
  /** The rung that is drawn large. */
  #shown = 0;

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
    for (const radio of radios) {
      radio.addEventListener("change", () => this.#pick(Number(radio.value)));
      radio.addEventListener("keydown", ({ key }) => key === "Enter" && this.start());
    }
    listenToLooks();
    new ResizeObserver(() => this.#drawTrail()).observe(find("#rungs"));
    new ResizeObserver(() => this.#centre()).observe(find("#map"));
  }

  /** The next opponent's rung. */
  get #next() {
    return levelOf(this.#state);
  }

  get #level() {
    return this.#picked ?? this.#next;
  }

  /** The match at the chosen rung that was put aside, if any. */
  get #waiting() {
    const { unfinished } = this.#state.device;
    return unfinished.find((game) => game.actions && rungOf(game) === this.#level);
  }

  /** The game is played on the table's page, like any other against the computer. */
  async start() {
    const { device } = this.#state;
    if (!this.#isKnown) await device.refresh();
    const [level, waiting] = [this.#level, this.#waiting];
    // While auto level finds a newcomer's pace, a game may leave its rung and so earn no stars.
    const isAuto = settings.level === "auto" && level === this.#next && !device.isFindingPace;
    visit(`${site.home}?ladder=${isAuto ? "auto" : level}${waiting ? `&game=${waiting.id}` : ""}`);
  }

  note() {
    return this.#picked;
  }

  /** @param {number | null} [picked] */
  open(picked = null) {
    this.#picked = picked;
    this.#state.near.session.leave();
    return true;
  }

  /** @param {News} news */
  follow({ fromDevice = false }) {
    this.#isKnown ||= fromDevice;
  }

  draw() {
    if (this.#isKnown) this.#drawMap(this.#state);
  }

  #drawMap = whenChanged(
    ({ device }) => [device.bests, device.overview, settings, this.#next, this.#level],
    ({ device }) => {
      const total = starsIn(device.bests);
      const label = this.#waiting ? "ladder.carry_on" : "ladder.play";
      setText(find("#start-label"), say(label, { name: rivalName(this.#level) }));
      setText(find("#all-stars"), written(total));
      drawLooks(total);
      this.#drawRungs();
      this.#drawGreeting();
      this.#drawClimber();
      find("#map").classList.add("known");
      this.#drawTrail();
      if (this.#shown !== this.#level) this.#centre();
      this.#shown = this.#level;
    },
  );

  /**
   * The rung grows where it is, under the finger, and only then glides to the middle.
   * @param {number} level
   */
  #pick(level) {
    const before = middleOf(rungAt(level));
    this.#picked = level === this.#next ? null : level;
    this.#shown = level;
    this.draw();
    find("#map").scrollTop += middleOf(rungAt(level)) - before;
    this.#centre(isStill() ? "auto" : "smooth");
    this.#state.changed();
  }

  /** @param {ScrollBehavior} [behavior] */
  #centre(behavior) {
    const map = find("#map");
    map.scrollBy({ top: middleOf(rungAt(this.#level)) - middleOf(map), behavior });
  }

  /** @param {number} level */
  #starsAt(level) {
    return this.#state.device.bests.stars?.[level] ?? 0;
  }

  #drawRungs() {
    for (const radio of radios) {
      const level = Number(radio.value);
      const [rung, count, isChosen] = [rungAt(level), this.#starsAt(level), level === this.#level];
      const name = say("ladder.rung", { level, name: rivalName(level), count });
      radio.checked = isChosen;
      radio.setAttribute(
        "aria-label",
        level === this.#next ? `${name} ${say("ladder.next")}` : name,
      );
      setAttribute(radio, "aria-describedby", isChosen ? "greeting" : null);
      rung.classList.toggle("chosen", isChosen);
      find(".face", rung).classList.toggle("beaten", count > 0 && !isChosen);
      find(".stars", rung).replaceChildren(
        "★".repeat(count),
        make("i", "", "☆".repeat(STARS_A_RUNG - count)),
      );
    }
  }

  /** What the chosen rival says, and what each of their stars asks for. */
  #drawGreeting() {
    const level = this.#level;
    const best = this.#state.device.bests.wins[`${level} spit short`];
    const terms = [
      say("ladder.star.win", { rounds: SHORT_MATCH_ROUNDS }),
      say("ladder.star.lead", { lead: LEAD_FOR_TWO_STARS }),
      say("ladder.star.speed", { speed: SPEED_FOR_THREE_STARS[level - 1] }),
    ];
    setText(find("#rung-name"), rivalName(level));
    setText(find("#rung-level"), say("level.of_computer", { level }));
    setText(find("#rung-line"), say(`says.hello.${lineOf(level, level - LOWEST)}`));
    find("#star-terms").replaceChildren(
      ...terms.map((words, at) => make("li", "", makeStar(at < this.#starsAt(level)), words)),
    );
    const record = best ? say("ladder.best", { time: clockTime(best) }) : "";
    setText(find("#rung-note"), settings.relaxed ? say("ladder.relaxed") : record);
    rungAt(level).append(find("#greeting"));
  }

  /** The player stands just below their next opponent, and the next look lies just beyond. */
  #drawClimber() {
    const [rung, climber] = [rungAt(this.#next), find("#climber")];
    const face = identityOf(this.#state)?.face;
    if (face) setAttribute(find("use", climber), "href", `${FACES}#${face}`);
    // Moving the look's button would take the focus from it.
    if (rung.nextElementSibling === climber) return;
    rung.parentElement?.prepend(find("#unlock"));
    rung.after(climber);
  }

  #drawTrail() {
    if (this.#isKnown) drawTrail(find("#rungs"), find(".face", rungAt(this.#next)));
  }
}

/**
 * The rung at which a game can earn stars, if any.
 * @param {SavedGame} game
 */
function rungOf({ setup }) {
  const isShortSpit = setup.rounds !== null && setup.rules === "spit";
  const isRung = KINDS[setup.kind].sets_level && isShortSpit && heldItsLevel(setup);
  return isRung ? Math.round(setup.level) : null;
}

/** @param {number} level */
function rungAt(level) {
  return /** @type {HTMLElement} */ (radios[HIGHEST - level].closest(".rung"));
}

/** @param {HTMLElement} element */
function middleOf(element) {
  const { top, height } = element.getBoundingClientRect();
  return top + height / 2;
}

/** @param {boolean} isEarned */
function makeStar(isEarned) {
  const star = make("i", isEarned ? "earned" : "", isEarned ? "★" : "☆");
  star.setAttribute("role", "img");
  star.setAttribute("aria-label", say(isEarned ? "ladder.star.earned" : "ladder.star.open"));
  return star;
}
