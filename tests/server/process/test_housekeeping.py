from spit.lobby import codes
from spit.server import limits
from spit.server.live import capacity
from spit.server.process import housekeeping
from spit.server.process.housekeeping import DAY_S, EVERY_MS, KEEP_EMPTY_DAYS
from spit.server.site import SITE
from tests.support.client import new_game
from tests.support.history import load_game, played, store_game
from tests.support.visits import rows


async def test_invitations_are_capped_and_lapse(http, stranger, site, clock, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_INVITATIONS", 1)
    for _ in range(2):
        await new_game(http, kind="friend")
    other = stranger(http)
    assert (await other.post("/api/games", json={"kind": "friend"})).status == 503
    clock.leap(codes.LASTS_S * 1000)
    clock.advance(capacity.SWEEP_EVERY_MS)
    await site.tasks.finish()
    clock.advance(housekeeping.EVERY_MS)
    await site.tasks.finish()
    await new_game(other, kind="friend")


async def test_retention_is_applied_by_itself_and_the_privacy_page_says_so(serve, clock):
    http = await serve(keep_games_days=2, keep_guests_days=30)
    site, now = http.app[SITE], int(clock.date_time().timestamp())
    with site.database.transaction() as db:
        ids = [store_game(db, "device", played(0), now - days * DAY_S) for days in (3, 1)]
    clock.advance(EVERY_MS)
    await site.tasks.finish()
    assert [bool(await site.database.read(load_game, id)) for id in ids] == [False, True]
    page = await (await http.get("/privacy")).text()
    assert "after 2 days" in page
    assert "for 30 days" in page


async def test_a_game_never_begun_and_its_guest_go_when_the_privacy_page_says(http, site, clock):
    async def rows_after(days):
        clock.leap(days * DAY_S * 1000)
        for _ in range(2):
            clock.advance(EVERY_MS)
            await site.tasks.finish()
        return set(rows(site))

    await new_game(http, kind="daily")
    page = await (await http.get("/privacy")).text()
    assert page.count(f"after {KEEP_EMPTY_DAYS} days") == 2
    assert await rows_after(KEEP_EMPTY_DAYS - 1) >= {"games", "players"}
    assert await rows_after(2) == {"daily_deals"}
    await new_game(http)
