"""The page in Firefox, in the oldest Firefox that can play, and in WebKit."""

import json

import pytest

from spit.pages.assets import assets
from spit.records.read import read_value
from spit.records.replay import replay
from spit.records.write import position_value
from spit.rules import legal_moves
from spit.rules.view import view_of
from spit.server.http.assets import _compressed
from tests.support.diagram import position
from tests.support.firefox import firefox
from tests.support.old_firefox import old_firefox
from tests.support.pictures import READ_SENT, SHARES_FILES
from tests.support.player import CATCH_UP, IN_OUR_HANDS
from tests.support.positions import WINNING_CARD
from tests.support.visits import rows
from tests.support.webkit import webkit

mine = '[data-side="mine"] [data-stack="{}"]'.format


@pytest.fixture(params=[firefox, old_firefox, webkit])
async def tab(request, tmp_path, monkeypatch):
    """WebKit's driver can run no script before the page's, so ours is served in front of it."""
    script = f"{{ {IN_OUR_HANDS} }}".encode() + assets().files["bundles/table.js"]
    monkeypatch.setitem(assets().files, "bundles/table.js", script)
    _compressed.cache_clear()
    async with request.param(tmp_path / "profile") as tab:
        yield tab
    _compressed.cache_clear()


async def seen(tab):
    record = await tab.value("device.settled().then(() => device.room.table.game.record)")
    return view_of(replay(read_value(record)).position)


async def make(tab, move, way):
    if hasattr(move, "to"):
        await tab.drag(mine(move.stack), mine(move.to))
    elif way == 0:
        await tab.drag(mine(move.stack), f'[data-pile="{move.pile}"]')
    else:
        await (tab.drag(mine(move.stack)) if way == 1 else tab.press("asdfg"[move.stack]))


async def test_a_round_on_the_device_with_the_server_stopped(host, tab):
    await tab.visit(host.url)
    await tab.until("navigator.serviceWorker.controller?.state === 'activated'")
    host.go_away()
    await tab.visit(host.url)
    await tab.drag('[data-action="play-computer"]')
    await tab.until("table.dataset.phase")
    assert await tab.value(f"document.querySelector('{mine(0)}').offsetWidth") >= 44
    made = 0
    while (view := await seen(tab)).round == 1:
        phase = await tab.value("table.dataset.phase")
        moves = legal_moves.plays(view, 0) or legal_moves.uncovering_moves(view, 0)
        if phase == "ready":
            await tab.press(" ")
        elif phase == "choose":
            await tab.drag('[data-pile="0"]')
        elif phase == "race" and moves:
            made += 1
            await make(tab, moves[0], made % 3)
            assert await seen(tab) != view
        await tab.value("(skipped += 600, device.advance(600))")
    assert made >= 12
    assert await tab.value("tally.offsetHeight") > 0

    await tab.until("document.querySelector('.cut-off')")
    host.come_back()
    await tab.visit(host.url)
    await tab.until("table.dataset.phase === 'paused'")
    assert await seen(tab) == view
    await tab.drag('[data-action="resign"]')
    await tab.until("document.querySelector('dialog[open]:not(.arriving)')")
    await tab.drag('[data-action="confirm"]')
    await tab.until("document.querySelector('#to-replay[href]')")
    assert rows(host.site)["games"] == 1


@pytest.mark.parametrize("tab", [webkit, firefox, old_firefox], indirect=True)
async def test_a_move_at_the_servers_table(host, tab):
    await tab.visit(f"{host.url}?daily")
    await tab.until("table.dataset.phase === 'ready'")
    await tab.press(" ")
    await tab.until("table.dataset.phase === 'countdown'")
    host.advance(1800)
    await tab.until("table.dataset.phase === 'race'")
    view = view_of(host.table.game.position)
    move = (legal_moves.plays(view, 0) or legal_moves.uncovering_moves(view, 0))[0]
    await make(tab, move, 0)
    await tab.value(f"({CATCH_UP})()")
    assert host.table.game.actions[1].action == move


@pytest.mark.soak
async def test_a_picture_is_drawn_and_handed_over(host, tab):
    await tab.visit(host.url)
    await tab.until("document.documentElement.dataset.scripts === 'ready'")
    start = json.dumps(position_value(position(WINNING_CARD)))
    await tab.value(f"(() => {{ {SHARES_FILES}; device.nextStart = {start}; }})()")
    await tab.drag('[data-action="play-computer"]')
    await tab.until("table.dataset.phase === 'race'")
    await tab.press("a")
    await tab.until("document.querySelector('#to-replay[href]')")
    await tab.until("!document.querySelector('.arriving')")
    await tab.drag('[data-action="share-result"]')
    await tab.until("document.querySelector('#picture[open]:not(.arriving)')")
    await tab.until("!document.querySelector('[aria-busy]')")
    await tab.drag('[data-action="share-picture"]')
    await tab.until("window.sent")
    sent = await tab.value(f"({READ_SENT})()")
    the_crowns_jewel, the_rivals_ground = "c4162a", "fbe3b0"
    assert sent["size"] == [1080, 1920]
    assert {the_crowns_jewel, the_rivals_ground} <= set(sent["colours"])
