"""How `fixtures/` was made. It runs only on the source of commit f327fca; see ../README.md.

The real server plays each game over its sockets, with a clock that this script turns and a seeded
pack. The released page plays in Chromium, first online and then with the server stopped.
"""

import asyncio
import json
import lzma
import re
import shutil
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.request import urlopen

from playwright.sync_api import sync_playwright

from tests.release import make_fixtures as first
from tests.release.f327fca import client
from tests.support import chromium, practice
from tests.support.device import await_stored, await_worker, pause_and_copy, play_ten_to_win, stored
from tests.support.host import Host
from tests.support.player import IN_OUR_HANDS, Player, context_options
from tests.support.positions import GAP, RACE, TEN_TO_WIN
from tests.support.process import spit

FIXTURES = first.FIXTURES = Path(__file__).with_name("fixtures")
START = datetime(2025, 4, 1, 9, tzinfo=UTC)
PUPILS = {"asha": "Asha", "meera": "मीरा", "ravi": "=Ravi"}
TERMS = {
    "knockout": {"format": "knockout", "name": "शुक्रवार कप"},
    "round-robin": {"format": "round-robin", "rules": "speed", "nicknames_only": True},
    "timed": {"format": "timed", "minutes": 2, "rules": "spit+doubles", "bots": True},
}


class Story(first.Story):
    async def tick(self):
        self.host.advance(1000)
        self.host.settle()
        await asyncio.sleep(0.01)

    async def order(self, tournament, what, **body):
        path = f"/api/tournaments/{tournament['id']}/{what}"
        status, answer = await self.guest(tournament["organiser"]).post(path, **body)
        assert status == 200, answer

    async def gather(self, terms, organiser, names):
        made = await client.create(self.guest(organiser), **terms)
        for who, name in names.items():
            field = "bot" if who.endswith("robo") else "name"
            await client.join(self.guest(who), made["code"], **{field: name})
        return made | {"organiser": organiser, "players": [*names]}

    async def begin(self, tournament):
        id = tournament["id"]
        halls = [await client.Hall.enter(self.guest(who), id) for who in tournament["players"]]
        await client.start(self.guest(tournament["organiser"]), id)
        return halls

    async def next_game(self, tournament):
        """Seats the next pair, or gives None if the tournament has ended."""
        query = "SELECT id FROM games WHERE tournament = ? AND ended_at IS NULL"
        while not (going := self.rows(query, tournament["id"])):
            if (await self.standings(tournament))["stage"] == "over":
                return None
            self.host.seed += 1
            await self.tick()
        seats = {}
        for who in tournament["players"]:
            if going[0][0] in (await self.guest(who).get("/privacy/export"))["games_in_progress"]:
                seats[who] = await self.guest(who).sit(going[0][0])
        return going[0][0], seats

    async def play(self, seats, cards=999):
        seats = [*seats.values()]
        await self.catch_up(seats)
        while seats[0].update["phase"] != "over" and len(seats[0].events("played")) < cards:
            await self.step(seats, 900)
            await self.catch_up(seats)

    async def standings(self, tournament):
        return await client.standings(self.guest(tournament["organiser"]), tournament["id"])

    async def finished(self, terms):
        tournament = await self.gather(terms, "teacher", PUPILS)
        halls = await self.begin(tournament)
        while game := await self.next_game(tournament):
            await self.play(game[1])
            for seat in game[1].values():
                await seat.close()
        for hall in halls:
            await hall.close()
        return tournament

    async def running(self, name, terms):
        """One game is played, and then it is paused while the others are made."""
        names = {f"{name}-{who}": pupil for who, pupil in PUPILS.items()}
        tournament = await self.gather(terms, f"{name}-teacher", names)
        halls = await self.begin(tournament)
        _, seats = await self.next_game(tournament)
        if name == "timed":  # its next game has to begin before the time is up
            await self.play(seats, cards=4)
            await next(iter(seats.values())).send("resign")
            await self.catch_up([*seats.values()])
        else:
            await self.play(seats)
        await self.order(tournament, "pause")
        for seat in seats.values():
            await seat.close()
        return tournament, halls


async def make_players(host):
    story = Story(host)
    site = {"finished": {}, "running": {}}
    for who, (name, face) in first.NAMES.items():
        await story.form(who, "/me", name=name, face=face)
    await story.game("rated", ["asha", "meera"], {"kind": "match"}, finish=True)
    for _ in range(2):
        daily = await story.game("daily-1", ["asha"], {"kind": "daily"}, finish=True)
    await story.form("ravi", f"/challenge/{daily['id']}/compare")
    host.clock.start -= timedelta(days=1)  # `game` moves on a day, and this is the same deal
    await story.game("daily-1", ["ravi"], {"kind": "daily"}, finish=True)
    host.clock.start += timedelta(days=2)
    for name, terms in TERMS.items():
        site["finished"][name] = await story.finished(terms)
    await story.form("meera", "/report", words="पत्ता अटक गया\nA card stuck.", game="abc")
    await story.form("ravi", "/report", words="The bracket is cut off")
    site["daily"] = daily["id"]
    site["cookies"] = {who: guest.cookie for who, guest in story.guests.items()}
    for guest in story.guests.values():
        await guest.close()
    return site


def make_device(host, site):
    """Asha's phone holds the app. Ravi answers her challenge, and she answers his while offline."""
    with sync_playwright() as playwright:
        browser = chromium.launch_bare(playwright)

        def arrive(who, **options):
            context = browser.new_context(**context_options("laptop") | options)
            behind = round(1000 * (datetime.now(UTC) - host.clock.date_time()).total_seconds())
            past = f"{{ const now = Date.now; Date.now = () => now() - {behind}; }}"
            context.add_init_script(IN_OUR_HANDS + past)
            cookie = {"name": "spit_guest", "value": site["cookies"][who], "url": host.url}
            context.add_cookies([cookie])
            return Player(context.new_page(), host)

        def challenge_of(player):
            link = player.await_replay().page.locator("#to-replay").get_attribute("href")
            return re.search(r"games/([\w-]+)", link)[1]

        def drill(player):
            practice.sprint(practice.begin(player.visit("sprint")), 4).wait(60_000)
            practice.solve(practice.begin(player.visit("puzzles")))
            practice.fail(practice.begin(player.visit("puzzles")))
            player.await_saving()

        asha, ravi = arrive("asha", service_workers="allow"), arrive("ravi")
        await_worker(asha.visit().page)
        site["challenge"] = challenge_of(practice.climb(asha.visit("ladder"), 900))
        play_ten_to_win(practice.begin(ravi.visit(f"challenge/{site['challenge']}")), 400)
        await_stored(ravi.page, "all.length === 0")
        ravis = challenge_of(play_ten_to_win(ravi.visit().start(TEN_TO_WIN), 700))
        ravi.control("leave").click()
        ravi.start(RACE).stack(0).click()
        ravi.stack(1).click()
        ravi.catch_up()
        copied = tops(ravi)
        pause_and_copy(ravi)
        drill(asha)
        asha.visit("stats").visit("puzzles")
        await_stored(asha.page, "all.some((fact) => fact?.puzzle?.tries === 2)", "facts")

        asha.visit(f"challenge/{ravis}")
        host.go_away()
        play_ten_to_win(practice.begin(asha), 500)
        practice.climb(asha.visit("ladder"))
        drill(asha)
        asha.visit().choose_rules("speed").start()
        while asha.phase != "over":
            asha.step(600)
        asha.control("leave").click()
        asha.choose_rules("spit").share_the_screen("facing", GAP).stack(0).click()
        asha.catch_up()
        shared = tops(asha)
        asha.control("pause").click()
        asha.expect_phase("paused")
        asha.visit("rules").page.evaluate("sessionStorage.clear()")
        asha.visit().start(RACE).stack(0).click()
        asha.catch_up()
        unfinished = tops(asha)
        asha.control("pause").click()
        asha.expect_phase("paused")
        asha.await_saving()
        device = {name: stored(asha.page, name) for name in ("games", "records", "facts")}
        device["local_storage"] = asha.page.evaluate("({ ...localStorage })")
        device["tops"] = {"shared": shared, "computer": unfinished, "copied": copied}
        kept = asha.page.evaluate(KEPT)
        browser.close()
    host.come_back()
    first.save("device", device)

    app = {}
    for path in sorted({"/", "/about", "/service-worker.js", *kept} - {"/language"}):
        with urlopen(host.url + path[1:]) as answer:
            unkept = ("Date", "Server", "Content-Length", "Connection")
            headers = {name: text for name, text in answer.headers.items() if name not in unkept}
            app[path] = {"headers": headers, "text": answer.read().decode()}
    (FIXTURES / "app.json.xz").write_bytes(lzma.compress(json.dumps(app).encode()))


KEPT = """async () => {
  const all = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
  const requests = (await Promise.all(all.map((cache) => cache.keys()))).flat();
  return requests.map(({ url }) => url.slice(location.origin.length));
}"""


def tops(player):
    places = ('[data-side="mine"] [data-stack]', '[data-side="theirs"] [data-stack]', "[data-pile]")
    return dict(zip(("mine", "theirs", "piles"), map(player.tops, places), strict=True))


async def stop_in_mid_play(host, site):
    """Leaves a tournament of each format with a game in play, one paused and one in its lobby."""
    story, running = Story(host), site["running"]
    story.guests = {who: first.Guest(host.url, cookie) for who, cookie in site["cookies"].items()}
    halls, games = [], {}
    for name, terms in (*TERMS.items(), ("paused", TERMS["round-robin"])):
        running[name], more = await story.running(name, terms | {"minutes": 0.5})
        halls += more
    names = {"lobby-asha": "Asha", "lobby-robo": "Robo", "lobby-ravi": "Ravi"}
    running["lobby"] = await story.gather(TERMS["timed"], "lobby-teacher", names)
    for name in TERMS:
        await story.order(running[name], "resume")
    for name in TERMS:
        games[name] = await story.next_game(running[name])
    for name, (id, seats) in games.items():
        await story.play(seats, cards=4)
        running[name]["game"] = {"id": id, "seats": {who: s.number for who, s in seats.items()}}
    for name, (_, seats) in games.items():
        await story.catch_up([*seats.values()])
        running[name]["game"]["view"] = next(iter(seats.values())).update["view"]
    for tournament in (*site["finished"].values(), *running.values()):
        tournament["standings"] = await story.standings(tournament)

    site["cookies"] = {who: guest.cookie for who, guest in story.guests.items()}
    exports = {who: await guest.get("/privacy/export") for who, guest in story.guests.items()}
    records = {g["game"]: g.pop("record") for export in exports.values() for g in export["games"]}
    host.go_away()
    for name, (id, _) in games.items():
        running[name]["game"]["record"] = story.stored(id)
    for guest in story.guests.values():
        await guest.close()
    first.save("exports", exports)
    first.save("records", {"records": records})


def make_commands(site):
    reports = spit("reports", "--json", "--data", FIXTURES / "data").stdout
    site["reports"] = [json.loads(line) for line in reports.splitlines()]
    helps = {command: spit(command, "--help").stdout for command in COMMANDS}
    site["flags"] = {
        command: re.findall(r"(?m)^  (?:-h, )?(--[\w-]+)", text) for command, text in helps.items()
    }
    site["variables"] = re.findall(r"SPIT_\w+", helps["serve"])


COMMANDS = ("serve", "check", "export", "replay", "coach", "simulate", "arena", "join", "reports")


def main():
    (FIXTURES / "data").mkdir(parents=True)
    with tempfile.TemporaryDirectory() as data:
        host = Host(Path(data), first.PastClock())
        host.clock.start = START
        site = asyncio.run(make_players(host))
        make_device(host, site)
        asyncio.run(stop_in_mid_play(host, site))
        host.stop()
        assert spit("backup", FIXTURES / "data/spit.sqlite3", "--data", data).returncode == 0
        shutil.copy(Path(data, "reports.jsonl"), FIXTURES / "data")
    make_commands(site)
    first.save("site", site)


if __name__ == "__main__":
    main()
