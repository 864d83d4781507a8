// After a game: the coach's three moments, and the new level or rating.
import { find, make, setText } from "../dom.js";
import { session } from "../game/session.js";
import { setAutoLevel } from "./home.js";

/**
 * @param {string} game
 * @param {number} seat
 */
export async function showSummary(game, seat) {
  const response = await fetch(
    `/api/games/${game}/summary?seat=${seat}&lang=${document.documentElement.lang}`,
  );
  if (!response.ok) return;
  /** @type {{news: string, links: {label: string, text: string, url: string}[], auto_level: number}} */
  const { news, links, auto_level } = await response.json();
  setAutoLevel(auto_level);
  if (session.ticket?.game !== game) return;
  setText(find("#over-news"), news);
  const rows = links.map(({ label, text, url }) => {
    const link = make("a", "", ...(label ? [make("small", "", label)] : []), text);
    link.setAttribute("href", url);
    return make("li", "", link);
  });
  find("#moments").replaceChildren(...rows);
}
