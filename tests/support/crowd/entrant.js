// A visitor who has been given a tournament's code. Some come late, and some leave for good.
import { outside } from "./outside.js";
import { between, pick, Visitor } from "./visitor.js";

export class Entrant extends Visitor {
  /** Whether they still do what people do to pages. */
  isRestless = true;
  #comesAt = outside.now + (outside.random() < 0.25 ? between(20_000, 90_000) : 0);

  constructor(number, code) {
    super(number, []);
    this.home = `/join/${code}`;
  }

  look(tab, { near: { session } }) {
    if (session.game?.phase !== "over" || session.game.isWatching) return;
    this.told[session.ticket.game] = session.game.update.result.winner;
  }

  get sight() {
    if (!this.tab?.window) return null;
    const { standings, row, trouble } = this.tab.window.entry;
    const { game } = this.tab.window.state.near.session;
    return { standings, row, trouble, isInAGame: Boolean(game) };
  }

  choose() {
    if (outside.now < this.#comesAt) return "wait";
    if (!this.tab?.window) return "open";
    if (this.tab.hidden) return "show";
    const { entry, state } = this.tab.window;
    if (this.isRestless && outside.random() < 0.06) {
      return pick(["reload", "reload", "new tab", "old tab", "close", "hide", "doze", "whim"]);
    }
    if (this.tab.find("#give-up").open) return pick(["keep-playing", "back"]);
    if (this.isRestless && state.near.session.game && outside.random() < 0.03) return "back";
    if (state.near.session.trouble === "replaced") return "reload";
    if (state.near.session.game) return "play";
    if (entry.you && !entry.you.row && !this.deeds.leave && !entry.refusal) return "join";
    return ["resting", "missing"].includes(entry.row?.doing) ? "come back" : "wait";
  }

  do(deed) {
    const { entry, code, state } = this.tab?.window ?? {};
    if (deed === "whim") {
      deed = pick(["rest", "rest", "resign", "resign", "leave"]);
      this.deeds[deed] = (this.deeds[deed] ?? 0) + 1;
    }
    if (deed === "join") entry.join(code, `Entrant ${this.number}`);
    else if (deed === "rest") entry.order("rest", { resting: true });
    else if (deed === "come back") entry.order("rest", { resting: false });
    else if (deed === "leave") entry.order("leave");
    else if (deed === "resign") state.near.session.send({ type: "resign" });
    else return super.do(deed);
    return deed === "rest" ? between(5000, 30_000) : 2000;
  }
}
