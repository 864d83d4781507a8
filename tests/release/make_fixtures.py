"""How `fixtures/` was made. It runs only at the released commit; see README.md.

The real server plays each game over its sockets, with a clock that this script turns and a
seeded pack. The released page writes the settings, and the released commands print the JSON.
"""

import asyncio
import json
import re
import shutil
import sqlite3
import tempfile
from contextlib import closing
from copy import deepcopy
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

from playwright.sync_api import sync_playwright

from tests.release.client import Guest, decide
from tests.support import chromium
from tests.support.clock import ManualClock
from tests.support.host import Host
from tests.support.player import KEEP_SOCKETS, Player
from tests.support.process import spit

FIXTURES = Path(__file__).with_name("fixtures")
NAMES = {"asha": ("Asha", "owl"), "meera": ("मीरा", "elephant"), "ravi": ("Ravi", "fox")}
HOUSE = "spit+shuffle+doubles+jokers+four-stacks"
HANDICAP = "spit+extra-cards=0:4+least-gap=0:500"

# A game's name: its players, in the order of their seats, and what the first of them asks for.
FINISHED = {
    "computer-won": (["asha"], {"level": 3}),
    "computer-lost": (["asha"], {"level": 20, "short": True}),
    "computer-auto": (["asha"], {"short": True}),
    "speed": (["asha"], {"level": 5, "rules": "speed+no-wrap"}),
    "house": (["asha"], {"level": 2, "short": True, "rules": HOUSE}),
    "handicap": (["ravi", "meera"], {"kind": "friend", "short": True, "rules": HANDICAP}),
    "playground": (["meera", "ravi"], {"kind": "friend", "short": True, "rules": "playground"}),
    "friend": (["asha", "meera"], {"kind": "friend"}),
    "friend-bot": (["meera", "program"], {"kind": "friend", "rules": "speed+alternate"}),
    "shared": (["asha"], {"kind": "shared", "short": True}),
    "rated": (["asha", "meera"], {"kind": "match"}),
    "rated-again": (["meera", "ravi"], {"kind": "match"}),
    "rated-resigned": (["ravi", "barred"], {"kind": "match"}),
    "daily-1": (["regular"], {"kind": "daily"}),
    "daily-2": (["regular"], {"kind": "daily"}),
}
UNFINISHED = {
    "computer": (["asha"], {"level": 2}),
    "speed": (["speedy"], {"level": 2, "rules": "speed"}),
    "house": (["homely"], {"level": 2, "short": True, "rules": HOUSE}),
    "shared": (["sharer"], {"kind": "shared", "short": True}),
    "friend": (["host", "meera"], {"kind": "friend"}),
    "handicap": (["strong", "weak"], {"kind": "friend", "short": True, "rules": HANDICAP}),
    "rated": (["ravi", "stranger"], {"kind": "match"}),
    "daily": (["regular"], {"kind": "daily"}),
}


class PastClock(ManualClock):
    start = datetime(2025, 3, 1, 9, tzinfo=UTC)

    def date_time(self):
        return self.start + timedelta(milliseconds=self.now())


class Story:
    def __init__(self, host):
        self.host, self.guests, self.random = host, {}, Random(1)

    def guest(self, name):
        if name not in self.guests:
            self.guests[name] = Guest(self.host.url)
        return self.guests[name]

    async def catch_up(self, seats):
        """The table answers in order, so its refusal of a second join comes after all else."""
        for _ in range(2):
            for seat in seats:
                await seat.send("join", version=1, game="x")
                await seat.hear("error", lambda error: error["code"] == "already_joined")
            self.host.settle()

    async def tickets(self, names, wish):
        first, *others = map(self.guest, names)
        if wish.get("kind") == "match":
            seeking = asyncio.gather(first.seek(), others[0].seek())
            while not seeking.done():
                await asyncio.sleep(0.1)
                self.host.advance(1000)
            return seeking.result()
        tickets = [await first.ticket(**wish)]
        if others:
            bot = {"bot": "Robo"} if names[1] == "program" else {}
            tickets.append(await others[0].ticket("/api/join", code=self.code(tickets[0]), **bot))
        return tickets

    def code(self, ticket):
        return self.rows("SELECT code FROM games WHERE id = ?", ticket["game"])[0][0]

    def rows(self, query, *values):
        with closing(sqlite3.connect(self.host.data / "spit.sqlite3")) as database:
            return database.execute(query, values).fetchall()

    async def game(self, name, names, wish, *, finish):
        self.host.seed += 3 if name == "daily" else 2
        self.host.clock.start += timedelta(days=wish.get("kind") == "daily", minutes=10)
        tickets = await self.tickets(names, wish)
        places = [(who, ticket, {}) for who, ticket in zip(names, tickets, strict=True)]
        if wish.get("kind") == "shared":
            places = [(names[0], tickets[0], {"seat": seat}) for seat in (0, 1)]
        seats = [await self.guest(who).sit(**ticket, **more) for who, ticket, more in places]
        for seat in seats:
            await seat.send("options", turn_by_hand=False, relaxed=False, device="touch")
        first = seats[0]
        await self.catch_up(seats)
        while (update := first.update)["phase"] != "over":
            if not finish and (winners := list(filter(is_nearly_won, seats))):
                break
            if name == "rated-resigned" and len(first.events("played")) > 9:
                await seats[1].send("resign")
            else:
                await self.step(seats, 2500 if name == "computer-lost" else 900)
            await self.catch_up(seats)
        game = {
            "id": tickets[0]["game"],
            "setup": first.welcome["setup"],
            "seats": [
                {"seat": seat.number, "player": who, "key": ticket["key"]}
                for seat, (who, ticket, _) in zip(seats, places, strict=True)
            ],
            "view": update["view"],
        }
        if finish:
            game["result"] = update["result"]
        else:
            assert update["phase"] != "over", f"try another seed: {name} ended, as {update}"
            self.host.restart()
            game |= {"wish": wish, "winner": winners[0].number, "record": self.stored(game["id"])}
        for seat in seats:
            await seat.close()
        print(name, update["view"]["round"], update["result"])
        return game

    async def step(self, seats, slowest_ms):
        """Someone acts, and time passes. Now and then they tap a card that fits nowhere."""
        seat = seats[-1 if self.random.random() < 0.25 else 0]
        if request := decide(seat.update, seat.number):
            if request["type"] == "move" and self.random.random() < 0.1:
                request = {"type": "play", "stack": request["stack"], "card": request["card"]}
            seat.n += 1
            await seat.send(n=seat.n, **request)
            await self.catch_up(seats)
        self.host.advance(self.random.randrange(520, slowest_ms))

    def stored(self, id):
        [[opening]] = self.rows("SELECT opening FROM games WHERE id = ?", id)
        batches = self.rows("SELECT actions FROM batches WHERE game = ? ORDER BY number", id)
        record = json.loads(opening) | {"actions": [a for [b] in batches for a in json.loads(b)]}
        record.pop("notes", None)
        return record

    async def form(self, who, path, **fields):
        async with self.guest(who).http.post(path, data=fields) as response:
            response.raise_for_status()
            return await response.text()


def is_nearly_won(seat):
    """Whether a run of up to three visible cards ends the game."""
    update, setup = deepcopy(seat.update), seat.welcome["setup"]
    view = update["view"]
    side = view["sides"][seat.number]
    is_last_round = (
        setup["kind"] == "daily"
        or setup["rules"].startswith("speed")
        or view["round"] >= (setup["rounds"] or 999)
        or (not side["deck"] and not all(pile["top"] for pile in view["piles"]))
    )
    cards = sum(len(stack["up"]) for stack in side["stacks"])
    hidden = side["draw"] + sum(stack["down"] for stack in side["stacks"])
    while (play := decide(update, seat.number)) and play["type"] == "play":
        view["piles"][play["pile"]]["top"] = side["stacks"][play["stack"]]["up"].pop()
    is_out = not any(stack["up"] for stack in side["stacks"])
    return is_last_round and not hidden and 1 <= cards <= 3 and is_out


async def make_site(host):
    story, site = Story(host), {"finished": {}, "unfinished": {}}
    for games, part in ((FINISHED, "finished"), (UNFINISHED, "unfinished")):
        for name, (names, wish) in games.items():
            site[part][name] = await story.game(name, names, wish, finish=part == "finished")
    for who, (name, face) in NAMES.items():
        await story.form(who, "/me", name=name, face=face)
    site["private_link"] = re.search(r"/carry#[\w-]+", await story.form("meera", "/me/link"))[0]
    await story.form("meera-phone", "/carry", secret=site["private_link"])
    await story.form("meera", "/report", words="पत्ता अटक गया\nA card stuck.", game="abc")
    barred = (await story.guest("barred").get("/privacy/export"))["player"]["id"]
    assert spit("players", "bar", barred, "--data", host.data).returncode == 0

    host.seed = 1
    ticket = await story.guest("inviter").ticket(kind="friend", short=True, rules="spit+doubles")
    site["invitation"] = ticket | {"code": story.code(ticket), "player": "inviter"}
    site["invitation"]["record"] = story.stored(ticket["game"])
    host.restart()
    host.clock.start += timedelta(days=2)  # a daily deal's record is withheld on its day

    site["cookies"] = {who: guest.cookie for who, guest in story.guests.items()}
    exports = {who: await guest.get("/privacy/export") for who, guest in story.guests.items()}
    del exports["meera-phone"]
    for game in (game for export in exports.values() for game in export["games"]):
        del game["record"]
    for name, game in site["finished"].items():
        async with story.guest("asha").http.get(f"/games/{game['id']}/record.json") as response:
            (FIXTURES / "records" / f"{name}.json").write_bytes(await response.read())
    for guest in story.guests.values():
        await guest.close()
    assert spit("backup", FIXTURES / "data/spit.sqlite3", "--data", host.data).returncode == 0
    shutil.copy(host.data / "reports.jsonl", FIXTURES / "data")
    save("site", site)
    save("exports", exports)
    return site


def make_browser(host, site):
    with sync_playwright() as playwright:
        page = chromium.launch(playwright).new_page()
        page.add_init_script(KEEP_SOCKETS)
        player = Player(page, host).visit()
        page.locator('[data-preset="easy"]').check(force=True)
        player.control("level-up").click()
        page.locator('[data-setting="short"]').check()
        player.choose_rules("spit+jokers+no-wrap+extra-cards=1:3")
        page.locator('[data-opens="house"]').click()
        page.locator(f'[name="set"][value="{HOUSE.replace("+shuffle", "")}"]').check()
        page.locator(".sheet-foot button").click()

        player.control("settings").click()
        for switch in page.get_by_role("switch").all():
            switch.click()
        for menu in page.get_by_role("combobox").all():
            menu.select_option(index=1)
        rebind(page, "1 2 3 4 5 b n m k o 7 8 9 0")
        page.keyboard.press("Escape")
        player.share_the_screen("keyboard")
        player.control("settings").click()
        rebind(page, "1 2 3 4 5 c v b w 6 7 8 9 0 m n h u t")
        settings = page.evaluate("localStorage['spit.settings']")

        moments = {}
        for name, query in {
            "friend": "",
            "rated": "?seat=1&at=25",
            "house": "?seat=0&at=60",
            "speed": "?seat=0&at=12",
            "daily-1": "?seat=0&at=7",
        }.items():
            link = f"games/{site['finished'][name]['id']}{query}"
            player.visit(link)
            places = ('[data-side="mine"] [data-stack]', '[data-side="theirs"] [data-stack]')
            tops = [player.tops(place) for place in (*places, "[data-pile]")]
            moments[f"/{link}"] = dict(zip(("mine", "theirs", "piles"), tops, strict=True))

        player.visit("rules?lang=hi")
        [cookie] = [c for c in page.context.cookies() if c["value"] == "hi"]
    language_cookie = {"name": cookie["name"], "value": cookie["value"]}
    save("browser", {"settings": settings, "language_cookie": language_cookie, "replays": moments})


def rebind(page, keys):
    for row, key in zip(page.locator("[data-rebind]").all(), keys.split(), strict=True):
        row.click()
        page.keyboard.press(key)


def make_other_records():
    """A record that starts from a position, one that is refused, and ones typed by hand."""
    folder = FIXTURES / "records"
    record = json.loads((folder / "friend.json").read_text())
    record = {"format": 1, "rules": "spit", "deal": record["deal"], "actions": record["actions"]}
    early, later = record["actions"][:20], record["actions"][20:40]
    (folder / "opening.json").write_text(json.dumps(record | {"actions": early}))
    start = json.loads(spit("replay", "--json", folder / "opening.json").stdout)["position"]
    from_there = {"format": 1, "rules": "spit", "start": start, "actions": later}
    (folder / "from-a-position.json").write_text(json.dumps(from_there))
    refused = record | {"actions": [*early, [early[-1][0], "choose", 0, 0]]}
    (folder / "refused.json").write_text(json.dumps(refused))

    clean = json.dumps(record | {"actions": early}, indent=1)
    curly = re.sub(r'"([^"]*)"', r"“\1”", clean)
    suits = re.sub(r'"(\w)([CDHS])"', lambda m: f'"{"♣♦♥♠"["CDHS".index(m[2])]}{m[1]}"', clean)
    commas = re.sub(r"\n *[]}]", r",\g<0>", clean)
    typed = {
        "utf-8-bom-crlf": clean.replace("\n", "\r\n").encode("utf-8-sig"),
        "utf-16-bom": curly.encode("utf-16"),
        "utf-16-be": suits.encode("utf-16-be"),
        "utf-32-bom": suits.encode("utf-32"),
        "utf-32-le": clean.replace("\n", "\r").encode("utf-32-le"),
        "windows-1252": curly.replace(": ", ":\xa0").encode("cp1252"),
        "single-quotes": clean.replace('"', "'").upper().encode(),
        "tens": clean.replace('"T', '" 10').lower().replace(",", ",\u200b").encode(),
        "devanagari": clean.translate(str.maketrans("0123456789", "०१२३४५६७८९")).encode(),
        "quoted-numbers": re.sub(r" (\d+)\b", r' "\1"', clean).encode(),
        "from-a-chat": f"```json\n// My game\n{commas} /* the end */\n```\n".encode(),
    }
    for name, data in typed.items():
        (folder / f"typed-{name}.txt").write_bytes(data)


def make_commands():
    records = sorted((FIXTURES / "records").iterdir())
    lines = spit("replay", "--json", *records).stdout.splitlines()
    printed = {"replay": {f.name: json.loads(line) for f, line in zip(records, lines, strict=True)}}
    assert not any("error" in line for line in printed["replay"].values())

    def output(*arguments):
        return json.loads(spit(*arguments, "--json", cwd=FIXTURES.parent).stdout)

    games = [FIXTURES / "records" / f"{name}.json" for name in FINISHED]
    printed["coach"] = [output("coach", game, "--seat", seat) for game in games for seat in (0, 1)]
    printed["simulate"] = [output("simulate", "--games", 2)]
    with tempfile.NamedTemporaryFile("w", suffix=".py") as broken:
        print("def act(view):\n    return None", file=broken, flush=True)
        printed["arena"] = [
            output("arena", "bot.py", "random", "5", "--games", 2),
            output("arena", "easy", broken.name, "--games", 2),
        ]
        printed["arena"][1] = json.loads(
            json.dumps(printed["arena"][1]).replace(broken.name, "broken.py")
        )
    printed["reports"] = output("reports", "--data", FIXTURES / "data")

    commands = ["", "serve", "replay", "coach", "simulate", "arena", "join", "backup", "reports"]
    commands += ["move-to-postgres", *(f"players {c}" for c in ("list", "rename", "bar", "unbar"))]
    helps = {command: spit(*command.split(), "--help").stdout for command in commands}
    printed["flags"] = {
        command: re.findall(r"(?m)^  (?:-h, )?(--[\w-]+)", text) for command, text in helps.items()
    }
    printed["variables"] = re.findall(r"SPIT_\w+", helps["serve"])
    save("commands", printed)


def save(name, value):
    """One entry a line, two levels deep."""

    def text(value, depth=0):
        if depth == 2 or not isinstance(value, dict):
            return json.dumps(value, ensure_ascii=False)
        entries = (f'{" " * (depth + 1)}"{k}": {text(v, depth + 1)}' for k, v in value.items())
        return "{\n" + ",\n".join(entries) + "\n" + " " * depth + "}"

    (FIXTURES / f"{name}.json").write_text(text(value) + "\n", encoding="utf-8")


def main():
    for folder in ("data", "records"):
        (FIXTURES / folder).mkdir(parents=True)
    with tempfile.TemporaryDirectory() as data:
        host = Host(Path(data), PastClock())
        make_browser(host, asyncio.run(make_site(host)))
        host.stop()
    make_other_records()
    make_commands()


if __name__ == "__main__":
    main()
