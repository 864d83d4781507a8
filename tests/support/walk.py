"""Someone who wanders about the site, and what must hold wherever they go.

They know a screen only by what it shows, and a game only by what is stored of it.
"""

from collections import Counter
from random import Random
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.device import stored, win
from tests.support.people import await_rival, both_play, path_of
from tests.support.positions import A_CARD_EACH, A_RUN
from tests.support.practice import begin

NOTE_MOVES = """for (const name of ["go", "back"]) {
  const real = history[name].bind(history);
  history[name] = (steps) => ((window.isMoving = true), real(steps));
}
addEventListener("popstate", () => (window.isMoving = false));"""

# It gives nothing while the page is loading, joining a table or moving through its history.
_SIGHT = """([root, wanted]) => {
  if (!location.href.startsWith(root)) return { page: "outside", screen: "", dialogs: [] };
  const one = (selector) => document.querySelector(selector);
  const isLoading = document.readyState !== "complete" || /lang=/.test(location.search);
  if (window.isMoving || isLoading) return;
  const [panel, phase] = [one(".panel:not([hidden])")?.id, one("#table")?.dataset.phase];
  if (one(".table-page") && !(document.documentElement.dataset.scripts && (panel || phase))) return;
  const name = panel?.replace("-panel", "") ?? "start";
  const isAtCards = one(".table-page") && phase && !["over", "invite"].includes(name);
  const sight = {
    page: location.pathname.slice(new URL(root).pathname.length).replace(/^hi\\/|\\/$/g, ""),
    screen: !isAtCards ? name : one(".with-people") ? "race" : "game",
    dialogs: [...document.querySelectorAll("dialog[open], .menu[open]")].map((e) => e.id || "menu"),
  };
  const same = ([key, value]) => String(sight[key]) === String(value);
  return Object.entries(wanted).every(same) && sight;
}"""
HOME = {"page": "", "screen": "start"}
WITH_TABLES = ("", "ladder", "sprint", "puzzles")
FOLLOWED = ("rules", "faq", "privacy", "ladder")
PASSING = ("menu", "give-up", "missed")


def press(page, steps):
    """Back or Forward, which may end the page before it can answer."""
    page.evaluate("n => { window.isMoving = true; setTimeout(() => history.go(n)); }", steps)


def sight_of(page, root, /, **wanted):
    """Waits until the page is at rest, and shows what is wanted."""
    return page.wait_for_function(_SIGHT, arg=[root, wanted], polling=20).json_value()


class Walk:
    def __init__(self, player, root, seed, friend=None):
        """With no friend, the site is the static export."""
        self._player, self._page, self._root = player, player.page, root
        self._random, self._friend = Random(seed), friend
        self._begun, self._link, self._race = set(), None, None
        self._is_untold = False
        """Whether they have left a game before its result, which home must then tell them."""
        self.trail, self.seen = [], Counter()
        self._came_in_at = first = self._random.choice(("", "", "rules", "ladder"))
        self._page.goto(root + first + ("/" if first and not friend else ""))
        self._here = self._look()

    def step(self):
        if self._random.random() < 0.5:
            step = self._random.choice(self._things_to_do())
        else:
            step = self._random.choice(("back",) * 4 + ("forward", "reload", "language", "home"))
        self._take(step)

    def go_home(self):
        while set(self._here["dialogs"]) - {"menu"}:
            self._take("back")
        self._take("home")
        if self._here["screen"] == "race":
            self._take("confirm")
            self._look(**HOME)

    def _take(self, step):
        self.trail.append((self._here, step))
        self.seen.update((step, self._here["screen"]))
        self._player.await_saving()
        name, _, what = step.partition(" ")
        getattr(self, f"_{name}")(*what.split())
        self._here = self._look()
        if self._is_untold and self._here["page"] == "":
            self._here, self._is_untold = self._look(dialogs=["missed"]), False
        self._check_games()

    def _look(self, **wanted):
        return sight_of(self._page, self._root, **wanted)

    def _things_to_do(self):
        page, screen, dialogs = self._here.values()
        if dialogs:
            within = {"opponent": ["open house"], "give-up": ["confirm"], "menu": ["follow"] * 3}
            return [*within.get(dialogs[0] if len(dialogs) == 1 else "", []), "back"]
        things = ["open menu", "open menu"]
        if self._link and screen != "race":
            things += ["call"] * 2
        if page not in WITH_TABLES:
            return things
        things.append("open settings")
        if screen == "start" and page:
            things += ["begin"] * 3
        elif screen == "start":
            things += ["open opponent", "open seating", "play", "play", "win", "learn"]
            if self._friend:
                things += ["invite", "invite", "seek"]
        elif screen == "seek":
            things += ["meanwhile"] * 2
        return things

    def _check_games(self):
        if self._begun:
            assert self._begun <= stored(self._page).keys()
        if self._race:
            assert self._player.host.call(lambda: self._race.table.phase) != "over"

    # The steps that work everywhere

    def _back(self):
        before, is_a_rung = self._here, urlsplit(self._page.url).query == "ladder"
        press(self._page, -1)
        after = self._look()
        if before["page"] not in WITH_TABLES:  # its menu has no step of its own
            before = before | {"dialogs": []}
        if before["dialogs"]:
            assert (after["page"], after["screen"]) == (before["page"], before["screen"])
            assert len(after["dialogs"]) == len(before["dialogs"]) - 1
        elif before["screen"] == "race":
            assert after == before | {"dialogs": ["give-up"]}
        elif is_a_rung:
            assert (after["page"], after["screen"]) == ("ladder", "start")
        elif before["screen"] != "start":
            assert after["page"] == before["page"]
            assert after["screen"] == "start"
        elif after["page"] == "outside":
            assert before["page"] in ("", self._came_in_at)
            self._page.go_forward()

    def _forward(self):
        if self._page.evaluate("navigation.canGoForward"):
            press(self._page, 1)

    def _reload(self):
        self._page.reload()
        self._expect_the_same()

    def _language(self):
        other = "en" if self._page.get_attribute("html", "lang") == "hi" else "hi"
        # A dialog would cover the switch.
        self._page.locator(f".languages a[hreflang={other}]").first.dispatch_event("click")
        expect(self._page.locator("html")).to_have_attribute("lang", other)
        self._expect_the_same()

    def _expect_the_same(self):
        staying = [each for each in self._here["dialogs"] if each not in PASSING]
        self._look(**self._here | {"dialogs": staying})

    def _home(self):
        # At home, the player's own face may have the logo's place.
        if not set(self._here["dialogs"]) - {"menu"} and self._page.locator(".brand").is_visible():
            self._page.locator(".brand").click()
            self._look(**{"dialogs": ["give-up"]} if self._here["screen"] == "race" else HOME)

    def _call(self):
        self._friend.visit(self._link).control("accept").click()
        if self._here["screen"] != "invite":
            self._page.locator('[data-action="accept"]:visible').click()
        self._look(page="", screen="race")
        both_play(self._player, self._friend)
        self._link, self._race = None, list(self._player.host.site.tables)[-1]

    # The things that a screen offers

    def _open(self, name):
        opener = f'[data-opens="{name}"], [data-action="{name}"]'
        self._page.locator(".menu summary" if name == "menu" else opener).click()
        self._look(dialogs=[*self._here["dialogs"], name])  # it may wait for the page's late part

    def _follow(self):
        links = self._page.locator(".menu li a:visible, .small-pages a:visible")
        urls = links.evaluate_all("all => all.map(a => a.href)")
        names = [urlsplit(url).path.strip("/").rpartition("/")[2] for url in urls]
        name = self._random.choice([each for each in names if each in FOLLOWED])
        link = links.nth(names.index(name)).element_handle()
        if link.evaluate("a => !a.closest('.menu')"):
            self._page.locator(".menu summary").click()
        link.click()
        is_racing = self._here["screen"] == "race"
        self._look(**{"dialogs": ["give-up"]} if is_racing else {"page": name})

    def _meanwhile(self):
        await_rival(self._player).click()
        self._look(screen="game")

    def _learn(self):
        self._open("menu")
        self._page.locator('.menu [href$="?tutorial"]').click()
        self._look(page="", screen="game")

    def _begin(self):
        begin(self._player)

    def _play(self):
        known = stored(self._page).keys()
        self._player.start(A_RUN).stack(0).click()
        self._player.expect_top(self._player.pile(0), "7H")
        self._begun |= stored(self._page).keys() - known

    def _win(self):
        win(self._player)

    def _invite(self):
        self._link = path_of(self._player.invite(A_CARD_EACH))

    def _seek(self):
        self._player.control("quick-match").click()
        expect(self._page.locator("#seek-clock")).not_to_be_empty()
        self._link = None

    def _confirm(self):
        asked_by = next(step for here, step in self.trail[::-1] if "give-up" not in here["dialogs"])
        self._race, self._is_untold = None, asked_by != "back"
        self._player.control("confirm").click()
        self._friend.expect_phase("over")
