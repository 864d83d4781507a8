"""What is timed: a visit that takes in every route, and a run of every command."""

import re
import secrets
import tempfile
from pathlib import Path

import msgspec
from aiohttp import FormData

from spit.pages.assets import assets
from spit.records.write import record_value
from spit.table.messages import VERSION

PAGES = """
    /games/{own_game} /games/{own_daily} /games/{challenge} /stats /games
    / /hi/ /daily /hi/daily /daily/{past_day} /daily/{teachers_daily} /challenge/{challenge}
    /leaderboard /ladder /sprint /puzzles /rules /rules/speed /faq /about /bots
    /join /join/{tournament_code} /watch/{own_game}
    /tournaments /tournaments/{tournament} /tournaments/{tournament}/games
    /leaderboard?friends /friends /friends/{friend} /me /carry /privacy /report /replay
""".split()  # noqa: SIM905
"""What a class opens together. A pupil's own game is one that nobody else asks for."""

_OTHER_READS = """
    /stats/habit /games?before=15 /games/{challenge}/record.json /api/games/{challenge}/summary
    /api/device /api/device/coach /api/device/drills /api/waiting /api/check
    /tournaments/{tournament}/standings.json /tournaments/{tournament}/standings.csv
    /join/{tournament_code}/qr.svg /static/{version}/bundles/table.js /previews/daily.jpg
    /service-worker.js /app/en/manifest.webmanifest /app/en/table.html /app/en/calls.js
    /robots.txt /sitemap.xml /healthz /readyz
""".split()  # noqa: SIM905

GROWN = {
    "GET /leaderboard": "it lists up to 100 players, and the usual site has fewer",
    "GET /privacy/export": "it sends all the player's games",
    "POST /privacy/clear": "it deletes all the player's games",
    "GET /tournaments/{tournament}/games": "it lists every entrant",
    "GET /tournaments/{tournament}/standings.json": "it lists every entrant",
    "GET /tournaments/{tournament}/standings.csv": "it lists every entrant",
    "socket /ws/tournament?id={tournament}": "it lists every entrant",
    "POST /api/tournaments/{running}/again": "it enters every entrant anew",
    "POST /api/tournaments/{lobby}/start": "it draws every entrant",
    "POST /api/tournaments/{running}/link": "it looks for each organiser among the entrants",
    "POST /api/tournaments/{running}/ask": "it looks for the player among the entrants",
    "POST /api/tournaments/{running}/put-back": "it counts every result anew",
    "POST /api/tournaments/{running}/hand-over": "it counts every result anew",
    "POST /api/tournaments/{running}/rename": "it compares the name with every entrant's",
    "spit players list, a name that nobody has": "it compares every name for look-alikes",
    "GET /admin": "it counts today's games",
    "GET /admin/figures": "it counts today's games",
    "GET /admin/players?q=nobody": "it compares every name for look-alikes",
    "GET /admin/tournaments?q=class": "it lists up to eight, and counts their entrants",
    "spit backup": "it copies the site",
    "spit move-to-postgres": "it copies the site",
}
"""What may take over twice as long on the large site, because its own job has grown."""

EXCUSED = {
    "POST /peer/tables/{game}": "only a cluster's nodes call it",
    "POST /peer/news": "only a cluster's nodes call it",
    "POST /peer/presence/{node}": "only a cluster's nodes call it",
    "POST /peer/census": "only a cluster's nodes call it",
    "POST /peer/here/{node}": "only a cluster's nodes call it",
    "POST /peer/call": "only a cluster's nodes call it",
    "POST /peer/reseat": "only a cluster's nodes call it",
    "POST /peer/seekers": "only a cluster's nodes call it",
    "spit": "it is `spit serve`, and opens a browser",
}
"""The routes and commands that are not timed."""


async def visit(regular, samples):
    """One regular goes everywhere. In the end they clear their data, so each can do it once."""
    await _read(regular)
    await _play_on_a_device(regular, samples)
    await _play_online(regular)
    await _organise(regular)
    await _report(regular, samples)
    await _run_the_site(regular.stranger())
    await _look_after_their_data(regular)


async def _read(me):
    me.known["version"] = assets().version
    for path in (*PAGES, *_OTHER_READS):
        await me.ask(f"GET {path}")
    await me.ask("GET /stats", note="with the coach's part")
    await me.ask("GET /hi", 301)
    await me.ask("GET /refused/403/barred", 403)
    await me.ask("GET /metrics", url=me.site.metrics_url)
    await me.stranger().ask("GET /", note="a first visit")


async def _play_on_a_device(me, samples):
    def upload(played, **more):
        return {
            "setup": msgspec.to_builtins(played.setup),
            "record": record_value(played.record),
        } | more

    me.known["new"] = secrets.token_urlsafe(12)
    await me.ask("PUT /api/device/copies/{new}", json=upload(samples.solo[1]))
    await me.ask("GET /api/device/copies/{new}")
    await me.ask("DELETE /api/device/copies/{new}")
    await me.ask("PUT /api/device/games/{new}", json=upload(samples.solo[0]))
    drill = {"id": me.known["new"], "kind": "sprint", "score": 20}
    await me.ask("PUT /api/device/drills", json={"drills": [drill]})

    friend, answer = me.stranger(), upload(samples.answer, answers=me.known["new"])
    me.known["answer"] = friend.known["answer"] = secrets.token_urlsafe(12)
    await friend.ask("PUT /api/device/games/{answer}", json=answer)
    await me.ask("POST /challenge/{new}/tries/{answer}/remove", 303)
    await me.ask("POST /challenge/{new}/tries/{answer}/restore", 303)
    await friend.ask("POST /challenge/{own_daily}/compare", 303)


async def _play_online(me):
    await me.stranger().ask("POST /api/games", 201, "the daily deal", json={"kind": "daily"})
    await me.ask("POST /api/games", 201, "at auto level", json={})
    await me.listen("/ws/match?search=one", {"type": "sync"}, until="seeking")
    await me.ask("POST /api/wishes", note="stop", json={"what": "stop", "id": "one"})

    invited = await me.ask("POST /api/games", 201, "with a friend", json={"kind": "friend"})
    game = (await invited.json())["game"]
    join = {"type": "join", "version": VERSION, "game": game}
    me.known["code"] = (await me.listen("/ws", join, until="company"))["code"]
    await me.listen("/ws/calls", {"type": "sync"}, until="calls")
    # That socket leaves work running in the background, which must not count against what follows.
    await me.fetch("GET", "/tournaments/{tournament}/standings.json")
    friend = me.stranger()
    await friend.ask("GET /join/{code}")
    await friend.ask("POST /api/join", 201, json={"code": me.known["code"]})
    await me.ask("POST /api/reports", json={"game": game, "reason": "name"})
    await me.ask("POST /api/wishes", note="resign", json={"what": "resign", "id": game})

    known = {"friend": me.known["friend"]}
    await me.ask("POST /api/friends", json={"order": "add", **known})
    await me.ask("POST /friends", 303, data={"order": "add", **known})
    await me.ask("POST /friends/hide", 303, data={"hidden": "no"})
    called = (await (await me.ask("POST /api/friends/call", 201, json=known)).json())["game"]
    await me.fetch("POST", "/api/wishes", json={"what": "leave", "id": called})


async def _organise(me):
    await me.listen("/ws/tournament?id={tournament}", {"type": "sync"}, until="standings")
    await me.ask("POST /api/tournaments", 201, json={})
    await me.ask("POST /tournaments", 303, data={"name": "Class 8"})
    await me.stranger().ask("POST /api/tournaments/join", json={"code": me.known["lobby_code"]})
    await me.ask("POST /api/tournaments/{lobby}/terms", json={"rounds": 3})
    await me.ask("POST /api/tournaments/{lobby}/start")
    await me.fetch("POST", "/api/tournaments/{lobby}/end")

    order = "POST /api/tournaments/{running}/"
    link = (await (await me.ask(order + "link")).json())["link"]
    await me.stranger().ask(order + "claim", json={"key": link.rpartition("=")[2]})
    await me.ask(order + "rest", json={"resting": True})
    await me.ask(order + "rename", json={"number": 1, "name": "Meera"})
    await me.ask(order + "remove", json={"number": 2})
    await me.ask(order + "put-back", json={"number": 2})
    await me.stranger().ask(order + "ask")
    await me.ask(order + "hand-over", json={"number": 2, "tag": 1})
    for word in ("pause", "resume", "leave", "end", "again"):
        await me.ask(order + word)


async def _report(me, samples):
    await me.ask("POST /report", 303, data={"words": "A card is stuck."})
    await me.ask("POST /report/failure", 204, data="TypeError")
    await me.ask("GET /report/no-script", 204)
    await me.ask("POST /api/check", data=bytes(100_000))
    form = FormData()
    form.add_field("file", _file_of(samples), filename="game.json")
    me.known["opened"] = (await me.ask("POST /replay", 303, data=form)).headers["Location"]
    await me.ask("GET {opened}", note="a record from a file")


async def _run_the_site(host):
    link = host.site.run("admin", "--data", host.site.folder)
    await host.ask("POST /admin/sign-in", json={"secret": link})
    page = await (await host.ask("GET /admin")).text()
    for part in ("figures", "reports", "players", "players?q=nobody", "tournaments?q=class"):
        await host.ask(f"GET /admin/{part}")
    for order in ("rename", "bar", "unbar", "unflag"):
        await host.ask("POST /admin/players/{friend}/" + order, json={"name": "Ravi"})
    host.known["case"] = re.search(r'data-about="reports/(.*?)"', page)[1]
    await host.ask("POST /admin/reports/{case}/done")
    await host.ask("POST /admin/reports/{case}/reopen")
    await host.ask("POST /admin/tournaments/{tournament}/key")
    await host.ask("POST /admin/site", json={})
    await host.ask("POST /admin/sign-out")


async def _look_after_their_data(me):
    await me.ask("POST /me", 303, data={"name": "Asha", "face": "owl"})
    await me.ask("POST /api/me", json={"name": "आशा"})
    await me.ask("POST /me/link", 303, data={})
    page = await (await me.ask("GET /me/link?replaces=none")).text()
    await me.ask("GET /me/link/replace")
    phone = me.stranger()
    await phone.fetch("POST", "/api/me", json={})
    await phone.ask("POST /carry", 303, data={"secret": page.split("/carry#")[1][:32]})
    await phone.ask("POST /carry/back", 303)
    await phone.ask("POST /api/clear", note="a newcomer")
    await me.ask("GET /privacy/export")
    await me.ask("POST /privacy/clear", 303)


async def run_commands(regular, samples):
    """Every command but `spit move-to-postgres`, and `spit serve`, which starts each site."""
    site, stranger = regular.site, regular.known["stranger"]
    data = ("--data", site.folder)
    site.run("players list", *data)
    site.run("players list", "no such name", *data, note="a name that nobody has")
    site.run("players rename", stranger, "Ravi", *data)
    site.run("players bar", stranger, *data)
    site.run("players unbar", stranger, *data)
    site.run("reports", *data)
    site.run("check", site.url, exits=(0, 1))  # it finds fault with plain HTTP
    site.run("simulate", "--games", 2)
    site.run("arena", 10, "random", "--games", 2)
    with tempfile.TemporaryDirectory() as folder:
        (record := Path(folder, "game.json")).write_bytes(_file_of(samples))
        site.run("replay", record)
        site.run("coach", record)
        site.run("export", Path(folder, "static"))
        site.run("backup", Path(folder, "backup"), *data)
    made = await (
        await regular.stranger().fetch("POST", "/api/tournaments", 201, json={"bots": True})
    ).json()
    with site.started("join", f"{site.url}/join/{made['code']}", "random"):
        pass


def _file_of(samples):
    return msgspec.json.encode(record_value(samples.solo[0].record))
