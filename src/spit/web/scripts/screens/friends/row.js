// Home's row of friends.
import { find, make, setAttribute, setText, whenChanged } from "../../dom.js";
import { panelOf } from "../../session/queries.js";
import { site } from "../../site.js";
import { say } from "../../words.js";
import { friendsInputs, friendsOf, makeFace, scoreOf } from "./list.js";
/** @import { Friend } from "../../protocol.js" */
/** @import { State } from "../../session/state.js" */

const home = find("#start-panel");
const row = make("div", "friend-row");
const all = make("a", "all-friends");
/** What the row was last made from. Making it anew would lose a tap that is under way. */
let shownText = "";

/** @param {State} state */
function listen(state) {
  if (!site.hasServer) return;
  const invite = find('[data-action="play-friend"]', home);
  const short = [make("b", "", say("friends.invite")), make("small", "", say("friends.or_code"))];
  invite.append(make("span", "short", ...short));
  invite.before(all, row);
  all.setAttribute("href", "/friends");
  // A reload opens the sheet again by its friend's button, which must be there by then.
  drawRow(state);
}

const drawRow = whenChanged(
  (state) => [...friendsInputs(state), state.device.overview?.asking, panelOf(state) === "start"],
  (state) => {
    const [friends, asking] = [friendsOf(state), state.device.overview?.asking ?? 0];
    if (state.near.session.game || !site.hasServer) return;
    home.classList.toggle("has-friends", friends.length > 0);
    home.classList.toggle("has-people", friends.length + asking > 0);
    const here = friends.filter(({ is_here }) => is_here).length;
    const [news, count] = asking ? ["asking", asking] : here ? ["here", here] : ["all", 0];
    setText(all, say(`friends.row.${news}`, { count }));
    setAttribute(all, "data-news", news);
    if (shownText === (shownText = JSON.stringify(friends))) return;
    const focused = row.querySelector(":focus")?.getAttribute("data-friend");
    row.replaceChildren(...friends.map(makeButton));
    /** @type {HTMLElement | null} */ (row.querySelector(`[data-friend="${focused}"]`))?.focus();
  },
);

/** @param {Friend} friend */
function makeButton(friend) {
  const { id, name, face, is_here, round, has_called } = friend;
  const news = round ? "round" : has_called ? "called" : null;
  const button = make("button", "friend", makeFace(face), make("bdi", "", name), " ");
  const spoken = [is_here && say("friend.here"), news && say(`friend.${news}`)].filter(Boolean);
  button.append(
    make("small", "", scoreOf(friend)),
    make("span", "unseen", ["", ...spoken].join(". ")),
  );
  Object.assign(button, { type: "button" });
  Object.assign(button.dataset, { friend: id, opens: `friend ${id}`, here: String(is_here) });
  button.classList.toggle("has-news", Boolean(news));
  button.setAttribute("aria-haspopup", "dialog");
  return button;
}

export default { listen, draw: drawRow };
