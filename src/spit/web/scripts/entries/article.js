// Every page of text. It sends the games that wait on this device, and shows what is left of them.
import { listenForCalls } from "../calls/loader.js";
import { identify } from "../cookies.js";
import { followTheDay } from "../days.js";
import { learnProgress, sendGames } from "../device/outbox.js";
import { listGames } from "../device/storage.js";
import { find, findAll, onAction, setText } from "../dom.js";
import { enterPage } from "../navigation/any-page.js";
import { reload } from "../navigation/browser.js";
import { drawDeviceGames } from "../screens/articles/device-games.js";
import { fetchHabit } from "../screens/articles/habit.js";
import { keepForOffline, site } from "../site.js";
import { say } from "../words.js";

const { classList } = document.body;

async function draw() {
  const games = await listGames();
  if (games.some(({ ending, refusal }) => !ending && !refusal)) {
    for (const link of findAll(".way-back a")) {
      link.setAttribute("href", `${site.home}?resume`);
      setText(find("span", link), say("nav.back_to_game"));
    }
  }
  drawDeviceGames(games, update);
}

async function update() {
  fetchHabit();
  await draw();
  if (!site.hasServer) return;
  const { stored } = await sendGames();
  if (stored && classList.contains("counts-games")) return reload();
  await draw();
  if (classList.contains("counts-games")) await learnProgress();
}

enterPage();
listenForCalls();
addEventListener("online", () => (classList.contains("needs-network") ? reload() : update()));
// A link that differs only after its # loads nothing by itself, though it may work by now.
addEventListener("hashchange", () => document.querySelector("#refusal") && reload());
addEventListener("submit", ({ target }) => {
  if (target instanceof HTMLFormElement && target.method === "post") identify();
});
onAction("reload", () => reload());
followTheDay(() => reload());
keepForOffline();
update();
