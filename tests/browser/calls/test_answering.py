"""Each kind of call reaches a player who has gone somewhere else, and takes them to the game."""

import pytest
from playwright.sync_api import expect

from tests.support.called import (
    NOTE_BUZZES,
    answer,
    await_listening,
    await_sockets,
    banner,
    be_matched,
    expect_call,
    go_home,
    invite_and_leave,
    open_sockets,
    sit,
)
from tests.support.device import WITH_WORKER, await_worker
from tests.support.hall import (
    confirm,
    deal_short_games,
    enter,
    make,
    pass_time,
    play_games,
    pupil,
    tables_in_play,
)
from tests.support.nodes import running_cluster
from tests.support.people import match, path_of, says, seek
from tests.support.positions import RACE


def test_a_search_goes_on_at_home_and_on_the_rules(arrive):
    player, stranger = arrive("phone", script=NOTE_BUZZES), arrive()
    seek(player)
    await_listening(go_home(player))
    await_listening(player.visit("rules"))
    be_matched(stranger)
    expect(banner(player).get_by_role("alert")).to_contain_text("Opponent found")
    player.page.wait_for_function("() => buzzes === 1")
    answer(player, "Opponent found")
    stranger.expect_phase("ready")


@pytest.mark.soak
def test_a_search_goes_on_that_was_left_before_the_server_answered(arrive):
    player = arrive("phone")
    player.control("quick-match").evaluate(
        "tile => { tile.click(); document.querySelector('.brand').click(); }"
    )
    await_listening(player)
    be_matched(arrive())
    answer(player, "Opponent found")


def test_a_solo_game_is_put_aside_for_a_friend_and_offered_afterwards(arrive):
    player, friend = arrive("phone"), arrive(path=None)
    invitation = invite_and_leave(player, None)
    player.start(RACE).stack(0).click()
    player.expect_top(player.stack(0), "3S")
    cards = player.tops()
    player.control("settings").click()
    sit(friend, invitation)
    answer(player, "Your friend is here")
    await_sockets(player, 0)
    player.give_up("resign-match")
    assert player.carry_on().tops() == cards


@pytest.mark.soak
def test_closing_a_match_frees_the_stranger(arrive):
    player, stranger = arrive("phone"), arrive()
    seek(player)
    await_listening(go_home(player))
    be_matched(stranger)
    says(player, "#waiting", "Someone is waiting")
    player.control("close-call").click()
    says(stranger, "#over-title", "Game called off")
    expect(player.page.locator("#waiting")).to_be_hidden()
    await_sockets(player, 0).page.wait_for_function("() => !localStorage['spit.calls']")


@pytest.mark.soak
@pytest.mark.parametrize("path", ["?tutorial", "ladder", "sprint", "puzzles", "privacy", "stats"])
def test_a_friend_calls_on_any_page(arrive, path):
    player = arrive("phone")
    sit(arrive(path=None), invite_and_leave(player, path))
    answer(player, "Your friend is here")


@pytest.mark.soak
def test_a_game_that_was_dropped_calls_its_player_back(arrive):
    player, other = arrive("phone"), arrive()
    match(player, other)
    answer(player.visit("faq"), "Your game is on")


@pytest.mark.soak
def test_a_page_from_the_devices_copy_is_called_once_the_server_is_back(arrive, host):
    player = arrive("phone", options=WITH_WORKER)
    await_worker(player.page)
    invitation = invite_and_leave(player, None)
    host.go_away()
    with player.page.expect_event("requestfailed", lambda request: "calls.js" in request.url):
        player.visit("rules")
    host.come_back()
    sit(arrive(path=None), invitation)
    answer(player, "Your friend is here")


@pytest.mark.soak
def test_a_search_on_another_page_outlasts_a_restart(arrive, host):
    player = arrive("phone")
    seek(player)
    await_listening(player.visit("rules"))
    host.go_away()
    await_sockets(player, 0)
    host.come_back()
    await_listening(player)
    be_matched(arrive())
    answer(player, "Opponent found")


@pytest.mark.soak
def test_a_call_crosses_a_cluster(arrive, tmp_path, postgres):
    with running_cluster(tmp_path, postgres) as cluster:
        first, second = (f"http://127.0.0.1:{node.port}/" for node in cluster.nodes)
        player, friend = arrive(path=None).visit(url=first), arrive(path=None)
        invitation = path_of(player.invite())
        await_listening(player.visit("rules", url=second))
        friend.visit(invitation, url=first).control("accept").click()
        answer(player, "Your friend is here")


def gather(arrive, host, names):
    """A third entrant, if one is needed, opens no page and so is given no game."""
    deal_short_games(host)
    organiser = arrive(path=None)
    code = make(organiser)
    players = {name: enter(arrive("phone", path=None), code, name) for name in names}
    if len(names) < 3:
        pupil(organiser, code, "Absent")
    return organiser, players


def start(organiser):
    confirm(organiser, "start-tournament")
    expect(organiser.page.locator("#start-panel")).to_have_attribute("data-stage", "running")


def test_the_final_calls_someone_who_is_looking_at_their_finished_tie(arrive, host):
    organiser, players = gather(arrive, host, ["Asha", "Anu", "Ravi", "Mira"])
    organiser.page.locator('[name="format"][value="knockout"]').check()
    expect(organiser.page.locator("#hall-terms")).to_contain_text("Knockout")
    start(organiser)
    early, late = ([players[name] for name in pair] for pair in tables_in_play(host))
    play_games([early])
    pass_time(host, 1)
    winner = early[0]
    assert [open_sockets(each) for each in players.values()] == [0] * 4
    winner.control("to-hall").first.click()
    winner.page.locator("a.tie").first.click()
    expect(winner.page.locator("#scrub")).to_be_visible()
    await_listening(winner)
    late[1].click(late[1].stack(0))
    late[0].expect_top(late[0].pile(1), "7C")
    late[0].click(late[0].stack(1))
    late[0].click(late[0].stack(0))
    late[1].expect_phase("over")
    pass_time(host, 6)
    name = next(name for name, each in players.items() if each is late[0])
    expect(banner(winner)).to_contain_text(f"You play \u2068{name}")
    answer(winner, "Cup game ready")
    expect(banner(late[0])).to_have_count(0)


@pytest.mark.soak
def test_again_calls_those_who_are_at_the_results_or_a_replay(arrive, host):
    organiser, players = gather(arrive, host, ["Asha", "Anu"])
    start(organiser)
    (pair,) = ([players[name] for name in names] for names in tables_in_play(host))
    play_games([pair])
    pass_time(host, 1)
    organiser.page.request.post(organiser.page.url.replace("/tour", "/api/tour") + "/end")
    expect(organiser.page.locator("#podium")).to_be_visible()
    results, old = f"{path_of(organiser.page.url)}/games", organiser.page.url
    await_listening(pair[0].visit(results))
    pair[1].visit(results).page.locator(".games a").first.click()
    expect(pair[1].page.locator("#scrub")).to_be_visible()
    await_listening(pair[1])
    confirm(organiser, "again")
    expect(organiser.page).not_to_have_url(old)
    host.settle()
    start(organiser)
    for each in pair:
        expect_call(each, "Cup game ready")
    pair[0].control("accept").click()
    answer(pair[1], "Cup game ready")
    pair[0].expect_phase("countdown")


@pytest.mark.soak
def test_one_tournament_calls_in_the_hall_of_another(arrive, host):
    organiser, players = gather(arrive, host, ["Asha", "Anu"])
    await_listening(players["Asha"].visit(f"join/{make(arrive(path=None), 'Other cup')}"))
    start(organiser)
    answer(players["Asha"], "Cup game ready")
