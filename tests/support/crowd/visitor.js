// Someone who presses what their page offers, and does what people do to pages.
import { cookieJar, storage, Tab } from "./browser.js";
import { outside } from "./outside.js";

export const pick = (items) => items[Math.floor(outside.random() * items.length)];
export const between = (least, most) => least + outside.random() * (most - least);

export class Visitor {
  localStorage = storage();
  cookies = cookieJar();
  hasOfflineApp = outside.random() < 0.5;
  /** The last tab is the one in front. */
  tabs = [];
  /** The games in which they have tried to play a card. */
  playedIn = new Set();
  /** The games whose ends their page has shown them, with the winner that it named. */
  told = {};
  /** The waits that their page has shown with no end. */
  endless = new Set();
  /** What Back or the logo has done to them without asking. */
  unasked = new Set();
  deeds = {};
  isActive = true;
  home = "/";

  /** `links` are those that the crowd has sent each other. */
  constructor(number, links) {
    Object.assign(this, { number, links });
    this.#later(between(0, 20_000));
  }

  get tab() {
    return this.tabs.at(-1);
  }

  /** Called after each change of a page. */
  look(tab, state) {
    const { game, company, ticket } = state.near.session;
    if (game && !game.isWatching) tab.satAt.add(ticket.game);
    if (company?.code) this.#share(`/join/${company.code}`);
    if (game?.phase === "race") this.#share(`/watch/${ticket.game}`);
    if (tab.hidden) return;
    if (game?.phase === "over" && !game.isWatching) {
      this.told[ticket.game] = game.update.result.winner;
    }
    queueMicrotask(() => this.#readMissed(tab, state));
  }

  /** Opens the site anew, in a tab of its own. */
  comeBack() {
    for (const tab of this.tabs) tab.close();
    this.tabs = [];
    this.#openTab(this.home);
  }

  /** What the front tab shows. */
  get sight() {
    if (!this.tab?.window) return null;
    const { search, near, invitation } = this.tab.window.state;
    const { game, ticket, company, trouble } = near.session;
    const waitsAt = this.tab.window.panel() === "start" ? this.tab.window.place() : null;
    const isSeated = game && !game.isWatching;
    return {
      panel: this.tab.window.panel(),
      trouble,
      isSeeking: search !== null || waitsAt?.name === "seeking",
      waitsAt: waitsAt?.id ?? null,
      game: isSeated ? ticket.game : null,
      isLookingOn: Boolean(game?.isWatching || invitation),
      satAt: [...this.tab.satAt],
      isOver: game?.phase === "over",
      isOffering: Boolean(isSeated && company?.people[game.seat]?.wants_rematch),
    };
  }

  #readMissed(tab, { device }) {
    if (!tab.window || !tab.find("#missed").open) return;
    for (const { outcome } of device.overview.missed) this.told[outcome.game] = outcome.winner;
    tab.find("#missed").close();
  }

  #share(link) {
    if (!this.links.includes(link)) this.links.push(link);
  }

  #later(ms) {
    outside.after(ms, () => {
      if (!this.isActive) return;
      this.#noteEndlessWait();
      const deed = this.choose();
      this.deeds[deed] = (this.deeds[deed] ?? 0) + 1;
      const pause = this.do(deed);
      this.#later(pause ?? pick([150, 600, 1200, 2500]));
    });
  }

  #noteEndlessWait() {
    const state = this.tab?.window?.state;
    if (!state) return;
    const { live, company } = state.near.session;
    if (state.search?.status === "waiting" && !(state.search.news?.ends_ms >= 0)) {
      this.endless.add("a search");
    }
    const me = live && !live.isWatching && company?.people[live.seat];
    if (me?.wants_rematch && !(me.offer_ms >= 0)) this.endless.add("an offer");
    const isWaiting = me && live.phase === "paused" && !live.update.deadline;
    if (isWaiting && typeof company.lapses_ms !== "number") this.endless.add("a paused table");
  }

  choose() {
    if (!this.tab?.window) return "open";
    if (this.tab.hidden) return "show";
    if (outside.random() < 0.08) {
      return pick(["reload", "reload", "new tab", "old tab", "close", "hide", "doze", "link"]);
    }
    if (["invite", "seek"].includes(this.tab.window.panel()) && outside.random() < 0.1) {
      return "logo";
    }
    if (outside.random() < 0.05) return pick(["back", "back", "back", "forward", "logo"]);
    const { game, trouble } = this.tab.window.state.near.session;
    if (this.tab.find("#give-up").open) return pick(["keep-playing", "back", "back", "confirm"]);
    if (this.tab.callButtons.length) return pick(["wait", "answer", "answer", "answer", "decline"]);
    if (trouble === "connecting") return "wait";
    const shown = (action) => !this.tab.find(`[data-action="${action}"]`).hidden;
    const often = (times, deed) => Array(times).fill(deed);
    const deeds = {
      start: [
        "play-friend",
        "quick-match",
        "quick-match",
        "link",
        "link",
        ...(this.tab.find("#waiting").hidden
          ? []
          : [
              ...often(20, "wait"),
              "show-waiting",
              "show-waiting",
              ...["stop-waiting"].filter(shown),
            ]),
      ],
      accept: ["accept"],
      invite: [...often(8, "wait"), "call-off", "link", "hide"],
      seek: [...often(5, "wait"), "cancel-seeking", "whole"],
      away: [...often(12, "wait"), "walk-away"],
      over: [...often(3, "wait"), "play-again", "play-again", "leave"],
      notice: ["wait", "wait", "wait", ...["acknowledge", "walk-out", "watch"].filter(shown)],
      null: [...often(game?.isWatching ? 4 : 30, "play"), "resign-match", "hand-over"],
    };
    return pick(deeds[this.tab.window.panel()]);
  }

  /** Gives how long the deed takes, if that is not a moment. */
  do(deed) {
    const { tab } = this;
    switch (deed) {
      case "wait":
        return;
      case "play":
        return this.#play();
      case "open":
        tab ? tab.visit(this.home) : this.#openTab(this.home);
        return 3000;
      case "reload":
        tab.reload();
        return 2000;
      case "back":
      case "forward":
      case "logo":
        return this.#moveAbout(deed);
      case "answer":
      case "decline":
        return void tab.callButtons[deed === "answer" ? 0 : 1].onclick();
      case "link":
        if (this.links.length) tab.visit(pick(this.links.slice(-4)));
        return 2000;
      case "new tab":
        if (this.tabs.length < 3) {
          this.#openTab(pick([this.home, this.home, ...this.links.slice(-1)]));
        }
        return 2000;
      case "old tab":
        tab.hide(true);
        return void this.tabs.unshift(this.tabs.pop());
      case "close":
        this.tabs.pop().close();
        return between(1000, 70_000);
      case "hide":
        tab.hide(true);
        return between(1000, 40_000);
      case "show":
        return tab.hide(false);
      case "doze":
        return between(10_000, 80_000);
      case "whole":
        tab.find("#seek-whole").checked = !tab.find("#seek-whole").checked;
        return void tab.find("#seek-whole").dispatchEvent(new Event("change"));
      default:
        tab.press(deed);
        if (tab.window && tab.find("#give-up").open) tab.press("confirm");
    }
  }

  /** Back, Forward or the logo. None may cost a race, and only a first screen lets go. */
  #moveAbout(deed) {
    const { tab } = this;
    const { window } = tab;
    const { game, ticket, company } = window.state.near.session;
    const isRacing = game && !game.isWatching && game.phase !== "over" && !company?.code;
    const isAtFirst = !window.state.search && !window.state.near.session.isJoined;
    const before = this.#commands();
    if (deed === "logo") tab.tapLink("/");
    else tab.go(deed === "back" ? -1 : 1);
    const hasGivenUp = this.#commands().some((each) => !before.includes(each));
    const hasLeft = tab.window !== window;
    if (
      isRacing &&
      deed !== "forward" &&
      (hasLeft || hasGivenUp || !window.state.near.session.game)
    ) {
      this.unasked.add(`lost their seat at ${ticket.game} to ${deed}`);
    }
    if (deed === "back" && hasLeft && !isAtFirst) this.unasked.add("left the page by Back");
  }

  #commands() {
    const commands = JSON.parse(this.localStorage.getItem("spit.wishes")) ?? [];
    return commands.map(({ what, id }) => `${what} ${id}`);
  }

  #openTab(path) {
    this.tab?.hide(true);
    this.tabs.push(new Tab(this));
    this.tab.visit(path);
  }

  #play() {
    const { state, plays } = this.tab.window;
    const { session } = state.near;
    const game = session.live;
    if (!game || game.isWatching) return;
    if (game.owesSpit) return session.ask({ type: "ready" });
    if (game.isMyChoice) return session.ask({ type: "choose", pile: 0 });
    const play = game.phase === "race" && pick(plays(game.view, game.seat));
    if (!play) return;
    this.playedIn.add(session.ticket.game);
    const { stack, pile } = play;
    session.ask({ type: "play", stack, pile, card: game.stacks[stack].up.at(-1) });
  }
}
