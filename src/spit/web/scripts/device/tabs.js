// News for every tab of this site, this one included. It only makes a tab stop sooner: a tab that
// misses it finds out when it next saves.

/**
 * @typedef {{type: "claimed", game: string, claim: number}
 *   | {type: "ended", game: string}
 *   | {type: "cleared"}} TabNews
 */

/** @type {((news: TabNews) => void)[]} */
const listeners = [];
const channel = openChannel();

/** @param {TabNews} news */
export function tellTabs(news) {
  channel?.postMessage(news);
  tellListeners(news);
}

/** @param {(news: TabNews) => void} listener */
export function onTabNews(listener) {
  listeners.push(listener);
}

/** @param {TabNews} news */
function tellListeners(news) {
  for (const listener of listeners) listener(news);
}

function openChannel() {
  try {
    const opened = new BroadcastChannel("spit");
    opened.onmessage = ({ data }) => tellListeners(data);
    return opened;
  } catch {
    // Firefox refuses where storage is blocked. The tabs then share no games.
    return null;
  }
}
