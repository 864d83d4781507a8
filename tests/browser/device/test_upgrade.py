"""A new version of the app, from a real server that is stopped and upgraded."""

import shutil
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import spit
from spit.pages import app
from tests.support.device import (
    WITH_WORKER,
    await_stored,
    await_takeover,
    await_worker,
    on_server,
    reconnect,
    resume,
    win,
)
from tests.support.positions import A_RUN
from tests.support.process import serving

HOLDS_GAMES_BACK = """const realFetch = fetch;
  window.fetch = (url, options) =>
    options?.method === "PUT" && !localStorage.maySend ? Promise.reject() : realFetch(url, options);
  navigator.serviceWorker.addEventListener("controllerchange", () => (window.changed = true));"""
VERSIONS = """[window.version ?? 1,
  Number(getComputedStyle(document.body).getPropertyValue("--version") || 1),
  document.querySelector("#start-title").textContent.includes("Second") + 1]"""


@pytest.fixture
def release(tmp_path):
    """Serves the first or the second version, on one port and one data folder."""
    second, port = tmp_path / "second/spit", [0]
    shutil.copytree(Path(spit.__file__).parent, second)
    messages = second / "language/en/game.json"
    messages.write_bytes(messages.read_bytes().replace(b"First out of", b"Second out of"))
    for name, line in (("table.js", "window.version = 2;"), ("table.css", "body{--version:2}")):
        with (second / "web/bundles" / name).open("a") as bundle:
            bundle.write(line)

    @contextmanager
    def serve(version):
        env = {"PYTHONPATH": str(second.parent)} if version == 2 else {}
        with serving("serve", "--port", port[0], "--data", tmp_path / "data", env=env) as (_, url):
            port[0] = urlsplit(url).port
            yield url

    return serve


def versions(player):
    """Of the page's script, its styles and its text."""
    return player.page.evaluate(VERSIONS)


def await_the_new_worker(player):
    player.page.evaluate("changed = false")
    reconnect(player.page)
    await_takeover(player.page, lambda: player.page.evaluate("changed"))
    await_worker(player.page)


@pytest.mark.parametrize("control", ["leave", "play-again"])
@pytest.mark.soak
def test_a_new_version_takes_over_between_games_and_keeps_those_unsent(arrive, release, control):
    player = arrive(path=None, options=WITH_WORKER, script=HOLDS_GAMES_BACK)
    page = player.page
    with release(1) as url:
        await_worker(player.visit(url=url).page)
    win(player.visit(url=url)).lay_out(A_RUN).control("play-again").click()
    player.expect_phase("race")
    player.stack(0).click()

    with release(2):
        await_the_new_worker(player)
        player.stack(1).click()
        player.expect_top(player.pile(0), "8H")
        player.control("pause").click()
        player.give_up()
        await_stored(page, "all.filter((game) => game.ending).length === 2")
        assert versions(player) == [1, 1, 1]
    with page.expect_navigation():
        player.control(control).click()
    expect(page.locator("html")).to_have_attribute("data-scripts", "ready")
    assert versions(player) == [2, 2, 2], "with the server stopped again"
    if control == "play-again":
        player.expect_phase("ready")

    with release(2):
        page.evaluate("localStorage.maySend = true")
        reconnect(page)
        await_stored(page, "all.every((game) => !game.ending)")
        assert [past["won"] for past in on_server(player, url)] == [True, False]


def test_a_version_that_arrives_in_part_is_not_used(arrive, host, monkeypatch):
    player = arrive(options=WITH_WORKER).start(A_RUN)
    page = player.page
    await_worker(page)
    player.stack(0).click()
    player.control("pause").click()
    # As if the worker came from an upgraded node, and its pages from one that is not yet.
    worker = app.service_worker
    monkeypatch.setattr(
        app, "service_worker", lambda *a, **k: worker(*a, **k).replace('"mark": "', '"mark": "new')
    )
    outcome = page.evaluate("""async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      while (installing.state === "installing")
        await new Promise((r) => (installing.onstatechange = r));
      return installing.state;
    }""")
    assert outcome == "redundant"
    host.go_away()
    assert resume(player.visit()).tops("[data-pile]")[0] == "7H"
