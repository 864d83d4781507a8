// A visitor who also calls their friends, and now and then blocks one or makes it up again.
import { outside } from "./outside.js";
import { pick, Visitor } from "./visitor.js";

export class Friend extends Visitor {
  /** All whom their home has ever shown. A page that has lost its link shows them still. */
  #known = new Set();

  look(tab, state) {
    super.look(tab, state);
    for (const { id, link } of state.device.friends) {
      if (!this.#known.has(id) && outside.random() < 0.2) this.links.push(`/join/${link}`);
      this.#known.add(id);
    }
  }

  get sight() {
    const sight = super.sight;
    if (!sight) return null;
    const decline = this.tab.callButtons[1];
    const isCalledByFriend = decline?.attributes["aria-label"] === "Not now";
    return { ...sight, isCalledByFriend, friends: this.tab.window.state.device.friends };
  }

  choose() {
    const { tab } = this;
    if (tab?.window && !tab.hidden && this.#known.size) {
      if (outside.random() < 0.012) return pick(["block", "block", "make up", "make up", "remove"]);
      const isFree = tab.window.panel() === "start" && tab.find("#waiting").hidden;
      if (isFree && outside.random() < (tab.callButtons.length ? 0.3 : 0.6)) return "call";
    }
    return super.choose();
  }

  do(deed) {
    const orders = { block: ["block"], remove: ["remove"], "make up": ["unblock", "add"] }[deed];
    if (!orders && deed !== "call") return super.do(deed);
    const [{ state, callFriend, ask }, friend] = [this.tab.window, pick([...this.#known])];
    if (!orders) return callFriend(state, friend);
    for (const order of orders) {
      ask("/api/friends", { method: "POST", body: JSON.stringify({ order, friend }) });
    }
  }
}
