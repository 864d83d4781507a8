"""Someone at the page. They know only what the page shows."""

import re
from pathlib import Path

import msgspec
from playwright.sync_api import expect

from spit.records.read import read_value
from spit.records.write import position_value
from spit.rules.house import rules_named
from spit.table.flow import OPENING_COUNTDOWN_MS
from spit.table.game import Game
from spit.table.messages import Setup
from tests.support.diagram import position
from tests.support.positions import FAST_RACE

SCREENS = {
    "small": (320, 568),
    "phone": (360, 640),
    "sideways": (640, 360),
    "small-sideways": (568, 320),
    "tablet": (768, 1024),
    "laptop": (1366, 768),
    "large": (1920, 1080),
}


def context_options(screen="laptop", language="en"):
    width, height = SCREENS[screen]
    handheld = width < 1000
    return {
        "viewport": {"width": width, "height": height},
        "has_touch": handheld,
        "is_mobile": handheld,
        "service_workers": "block",  # tests/browser/device has the tests that allow it
        "locale": {"en": "en-GB", "hi": "hi-IN"}[language],
    }


class Player:
    def __init__(self, page, host):
        self.page = page
        self.host = host
        self.companions = []
        self.link = None
        """A `FaultyProxy`, if the player reaches the host through one."""
        self.rules = rules_named("spit")
        self.table = page.locator("#table")
        self.status = page.locator("#status")
        self.deck = page.locator('[data-side="mine"] [data-deck]')

    def visit(self, path="", url=None, whole=True):
        """Unless it is `whole`, the table's page is left to fetch its late part by itself."""
        self.await_saving().page.goto((url or (self.link or self.host).url) + path)
        return self.fetch_late_part() if whole else self

    def reload(self):
        self.await_saving().page.reload()
        return self.fetch_late_part()

    def fetch_late_part(self):
        """So that no test races the download. tests/browser/test_late_part.py does without."""
        if self.page.evaluate(ASK_FOR_LATE_PART):
            expect(self.page.locator("#loading-panel")).to_have_count(0)
        return self

    def await_saving(self):
        """A test can leave a page within a millisecond of its last move, which no person does."""
        self.page.evaluate("window.device?.saved()")
        return self

    def another(self, screen="phone", language="en"):
        """Someone else, in a browser of their own ."""
        context = self.page.context.browser.new_context(**context_options(screen, language))
        context.add_init_script(IN_OUR_HANDS)
        self.companions.append(context)
        return Player(context.new_page(), self.host)

    @property
    def secret(self):
        return next(c["value"] for c in self.page.context.cookies() if c["name"] == "spit_guest")

    def invite(self, diagram=None):
        self.host.next_start = diagram
        self.control("play-friend").click()
        expect(self.page.locator("#invite-code")).to_be_visible()
        return self.page.locator("#invite-link").input_value()

    def control(self, action):
        return self.page.locator(f'[data-action="{action}"]')

    def give_up(self, button="resign"):
        self.press(button)
        self.control("confirm").click()

    def press(self, action):
        """Opens the menu first, if that is where the control is."""
        menu = self.page.locator(".menu", has=self.control(action))
        if menu.count():
            menu.locator("summary").click()
        self.control(action).click()

    def hide(self, hidden=True):
        """The tab goes behind another, or comes to the front again."""
        self.page.evaluate(HIDE, hidden)

    def stack(self, index, side="mine"):
        return self.page.locator(f'[data-side="{side}"] [data-stack="{index}"]')

    def pile(self, index):
        return self.page.locator(f'[data-pile="{index}"]')

    @property
    def phase(self):
        return self.table.get_attribute("data-phase")

    def tops(self, selector='[data-side="mine"] [data-stack]'):
        return self.page.eval_on_selector_all(
            selector, "all => all.map(e => e.dataset.top ?? null)"
        )

    def expect_phase(self, phase):
        expect(self.table).to_have_attribute("data-phase", phase)

    def expect_top(self, place, card):
        if card:
            expect(place).to_have_attribute("data-top", card)
        else:
            expect(place).not_to_have_attribute("data-top", ANYTHING)

    @property
    def is_on_device(self):
        """Whether the table that was joined last is on the device, and not on the server."""
        return self.page.evaluate(IS_ON_DEVICE)

    @property
    def game(self):
        """The game at the player's table, as the Python replays it."""
        if not self.is_on_device:
            return self.host.table.game
        self.catch_up()
        record, setup = self.page.evaluate("(g => [g.record, g.setup])(device.room.table.game)")
        return Game(read_value(record), msgspec.convert(setup, Setup))

    def lay_out(self, diagram):
        """Makes the next game on the device start from a diagram."""
        start = diagram and position_value(position(diagram, self.rules.name))
        self.page.evaluate("start => { device.nextStart = start; }", start)
        return self

    def start_on_server(self, diagram=None, **wanted):
        """Resumes a game that the server runs, as it does those of the release and of the API."""
        self.host.next_start = diagram
        self.page.request.post(f"{self.host.url}api/games", data=wanted)
        self.page.reload()
        return self.carry_on()

    def forget(self):
        """Becomes a newcomer with the same settings."""
        self.page.goto(f"{self.host.url}healthz")
        self.page.evaluate(FORGET_GAMES)
        self.page.context.clear_cookies()
        return self

    def start(self, diagram=None):
        self.lay_out(diagram).control("play-computer").click()
        expect(self.table).to_have_attribute("data-phase", ANYTHING)
        return self.await_saving()

    def choose_rules(self, name):
        """Through the form, as a person would."""
        self.rules, page = rules_named(name), self.page
        if self.rules.in_hand or page.locator('[name="length"][value="speed"]').is_checked():
            self.choose_length("speed" if self.rules.in_hand else "whole")
        self.open_house_rules()
        page.locator('[name="set"][value="spit"]').check()
        for part in self.rules.name.split("+")[1:]:
            rule, _, amount = part.partition("=")
            if not amount:
                page.locator(f'[name="rule"][value="{rule}"]').check()
                continue
            page.locator('[name="stronger"]').select_option(amount[0])
            page.locator(f'[name="{rule}"]').select_option(amount[2:])
        if "least-gap" in name and "extra-cards" not in name:
            page.locator('[name="extra-cards"]').select_option("0")
        return self.close_house_rules()

    def choose_length(self, length):
        self.page.locator(f'[name="length"][value="{length}"]').check()
        return self

    def open_opponents(self):
        self.page.locator('[data-opens="opponent"]').click()
        return self

    def choose_level(self, level):
        self.open_opponents().page.get_by_role("slider").fill(str(level))
        self.page.locator("#opponent .sheet-foot button").click()
        return self

    def level_up(self):
        self.open_opponents().control("level-up").click()
        self.page.locator("#opponent .sheet-foot button").click()

    def open_house_rules(self):
        self.open_opponents().page.locator('[data-opens="house"]').click()
        return self

    def close_house_rules(self):
        for dialog in ("house", "opponent"):
            self.page.locator(f"#{dialog} .sheet-foot button").click()
        return self

    def carry_on(self):
        """Takes up the game that the home screen offers first."""
        self.page.locator("#latest-game button").click()
        expect(self.table).to_have_attribute("data-phase", ANYTHING)
        return self

    def take_up_paused(self):
        """Takes up that game, and pauses it again before a card has moved."""
        self.carry_on().expect_phase("countdown")
        self.control("pause").click()
        self.expect_phase("paused")
        return self

    def await_replay(self):
        """Waits at a result until the server has the game."""
        expect(self.page.locator("#to-replay")).to_have_attribute("href", ANYTHING)
        return self

    def share_the_screen(self, seating, diagram=None):
        self.lay_out(diagram).page.locator('[data-opens="seating"]').click()
        self.page.locator(f'[data-seating="{seating}"]').click()
        expect(self.table).to_have_attribute("data-phase", ANYTHING)
        self.catch_up()
        return self

    def spit(self):
        self.deck.click()
        self.count_down()

    def count_down(self):
        self.expect_phase("countdown")
        if self.is_on_device:
            left = self.page.evaluate("device.room.nextWakeup - device.now")
        else:
            left = self.host.table.next_wakeup - self.host.clock.now()
        self.advance(min(left, OPENING_COUNTDOWN_MS))
        self.catch_up()

    def hold_the_count(self):
        """Makes the next count of the piles last until it is skipped."""
        self.page.evaluate(NO_LONG_TIMERS)
        return self

    def skip_the_count(self):
        """Goes on from a round's piles without watching them counted."""
        expect(self.page.locator("#tally")).not_to_have_attribute("hidden", "")
        self.page.evaluate("skipped += 600")
        self.page.keyboard.press("Shift")
        return self

    def advance(self, ms):
        """Time passes for the table, but not for the page."""
        if self.is_on_device:
            self.page.evaluate("ms => device.advance(ms)", ms)
        else:
            self.host.advance(ms)

    def wait(self, ms):
        """Time passes, for the table and for the page."""
        self.advance(ms)
        self.page.evaluate("ms => { skipped += ms; }", ms)
        self.catch_up()

    def catch_up(self):
        """Waits until the page has drawn all that the table has said so far."""
        self.page.evaluate(CATCH_UP)
        if self.host and self.host.site.tasks.are_running:
            self.host.settle()
            self.page.evaluate(CATCH_UP)

    def centre(self, place):
        box = place.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, place):
        self.page.mouse.click(*self.centre(place))

    def drag(self, place, to, by=(0, 0)):
        self.page.mouse.move(*self.centre(place))
        self.page.mouse.down()
        x, y = self.centre(to)
        self.page.mouse.move(x + by[0], y + by[1], steps=3)
        self.page.mouse.up()

    def hold_messages(self):
        """From now on what the page sends stays on the wire, until `release_messages`."""
        self.page.evaluate(HOLD)

    def release_messages(self):
        self.page.evaluate(RELEASE)
        self.catch_up()

    def win_a_round_quickly(self):
        """In a first game, sheds every card at the pace of about level 14, and takes a pile."""
        self.start(FAST_RACE)
        for stack in [*range(5)] * 3 + [4]:
            self.wait(500)
            self.click(self.stack(stack))
            self.catch_up()
        self.pile(0).click()
        self.expect_phase("ready")
        return self

    def wait_for_their_card(self):
        before = self.tops('[data-side="theirs"] [data-stack]')
        while self.tops('[data-side="theirs"] [data-stack]') == before:
            self.advance(100)
            self.catch_up()

    def useful_stack(self):
        """A stack worth tapping, by a person's reckoning, or None."""
        piles, tops = self.tops("[data-pile]"), self.tops()[: self.rules.stack_count]
        for index, card in enumerate(tops):
            if card and any(self.rules.fits(card, top) for top in piles):
                return index
        if self.rules.in_hand:
            return None
        covering = self.page.eval_on_selector_all(
            '[data-side="mine"] [data-stack]',
            "all => all.map(e => Boolean(e.querySelector('.covered:not(.merged)')))",
        )
        ranks = [card and card[0] for card in tops]
        twins = [i for i, rank in enumerate(ranks) if rank and ranks.count(rank) > 1]
        diggable = [i for i in range(len(tops)) if covering[i] and (i in twins or None in ranks)]
        return next(iter(diggable + (twins if any(covering) else [])), None)

    def thinner_pile(self):
        heights = self.page.eval_on_selector_all("[data-pile]", THICKNESS)
        return int(heights[1] < heights[0])

    def step(self, pace_ms=1000):
        """Does the next thing that the table asks for."""
        phase = self.phase
        if phase == "ready":
            self.spit()
        elif phase == "choose" and self.page.locator(".my-choice").count():
            self.pile(self.thinner_pile()).click()
        elif phase == "race" and (stack := self.useful_stack()) is not None:
            self.click(self.stack(stack))
            self.catch_up()
            self.wait(pace_ms)
        else:
            self.wait(1000)
        self.catch_up()


ANYTHING = re.compile(".")
# A save that was under way is noted in local storage, from which the next page would finish it.
FORGET_GAMES = """async () => {
  await new Promise((done) => (indexedDB.deleteDatabase("spit").onsuccess = done));
  for (const key of Object.keys(localStorage))
    if (key.startsWith("spit.unsaved")) localStorage.removeItem(key);
  sessionStorage.clear();
}"""
THICKNESS = """piles => piles.map((pile) =>
  Number(pile.querySelector(".edges")?.style.getPropertyValue("--thickness") ?? 0))"""

# The press of one of its controls brings the late part. This one is gone when that has come.
ASK_FOR_LATE_PART = """() => {
  if (!document.querySelector("[data-scripts=ready] #loading-panel")) return false;
  const control = document.body.appendChild(document.createElement("i"));
  control.dataset.action = "settings";
  control.click();
  control.remove();
  return true;
}"""

NO_LONG_TIMERS = """() => {
  const set = setTimeout;
  window.setTimeout = (task, ms, ...more) => (ms > 1500 ? 0 : set(task, ms, ...more));
}"""

HIDE = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""

IS_ON_DEVICE = """() => Boolean(device.room) &&
  !sockets.slice(device.socketsBefore).some((each) => each.url.includes("/ws?"))"""

# On a shared screen it is the far player's messages that are held.
HOLD = f"""() => {{
  const seat = Number(document.body.matches(".together"));
  if (({IS_ON_DEVICE})()) device.held = {{ seat, messages: [] }};
  else {{ const held = window.held = []; sockets.at(-1).send = (message) => held.push(message); }}
}}"""
RELEASE = """() => {
  if (!device.held) {
    delete sockets.at(-1).send;
    return held.forEach((message) => sockets.at(-1).send(message));
  }
  const { messages } = device.held;
  device.held = null;
  messages.forEach((deliver) => deliver());
}"""

# The table answers in order, so its refusal of a second join comes after everything before it.
CATCH_UP = """async () => {
  if ((IS_ON_DEVICE)()) return void (await device.saved());
  const atTables = window.sockets.filter((each) => each.url.includes("/ws?"));
  const [first, second] = atTables.slice(document.body.matches(".together") ? -2 : -1);
  for (const socket of second ? [first, second, first] : [first]) await new Promise((done) => {
    socket.addEventListener("message", function heard(event) {
      if (JSON.parse(event.data).code !== "already_joined") return;
      socket.removeEventListener("message", heard);
      done();
    });
    WebSocket.prototype.send.call(socket, JSON.stringify({ type: "join", version: 0, game: "x" }));
  });
}""".replace("IS_ON_DEVICE", IS_ON_DEVICE)

KEEP_SOCKETS = """
  window.sockets = [];
  window.skipped = 0;
  const realNow = performance.now.bind(performance);
  performance.now = () => realNow() + skipped;
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(window.cutOff ? url.replace("/ws", "/nowhere") : url);
      window.sockets.push(this);
    }
  };"""

IN_OUR_HANDS = KEEP_SOCKETS + Path(__file__).with_name("world.js").read_text(encoding="utf-8")
"""A script that runs before the page's own, and gives the test its sockets, time and chance."""
