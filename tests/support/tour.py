"""Walks through every screen. Each calls `look` with a screen's name while it shows."""

from playwright.sync_api import expect

from tests.support.admin import add_busy_days, add_reports, new_link
from tests.support.called import await_listening
from tests.support.dailies import add_daily_friend
from tests.support.device import ON_AN_IPHONE, await_stored, play_ten_to_win, stored, win
from tests.support.family import A_FULL_HOUSE, add_family, open_member
from tests.support.friends import add_people
from tests.support.hall import (
    confirm,
    deal_short_games,
    enter,
    get_key,
    make,
    play_games,
    pupil,
    tables_in_play,
)
from tests.support.history import add_games, add_habit, add_leaders
from tests.support.people import await_rival, call, match
from tests.support.pictures import await_picture
from tests.support.positions import A_THICK_PILE, LAST_CARD, TEN_TO_WIN, WINNING_CARD
from tests.support.practice import begin, climb, fail, solve, sprint

MID_RACE = """
    seat 0: 2H | 4H 4S | (2S 3S) JC | (5D) 6S | (7D 8D 9D TD) AC; deck 8S 8H 9S
    seat 1: QD | (2D) 9C | KS | (3D 4D) QC | (5C 6C) 7H; deck TS TH TC
    piles: 3C 4C 5S | … JH"""


JOKERS_ON_FOUR_STACKS = """
    seat 0: XR | 4H 4S | (2S 3S) JC | (7D 8D 9D) AC; deck 8S 8H 9S
    seat 1: QD | (2D) 9C | KS | (5C 6C) 7H; deck TS TH TC
    piles: 3C 4C 6S | … XB"""
EVERY_HOUSE_RULE = (
    "shuffle+slap+doubles+jokers+alternate+no-wrap+four-stacks+extra-cards=0:4+least-gap=0:1500"
)
REFUSAL = {"code": "illegal_record", "detail": "actions[212] is refused: does_not_fit"}
SCREENS_ON_TOUR = 143


def tour(player, look, named=""):
    for part in PARTS:
        if part.__name__.endswith(named):
            part(player, look)


def _against_the_computer(player, look):
    page = player.page
    page.route("**/table-late.js", lambda route: route.abort())
    player.visit(whole=False).start(WINNING_CARD).stack(0).click()
    expect(page.locator("#loading-panel")).to_be_visible()
    player.control("settings").click()
    look("loading")
    page.unroute("**/table-late.js")
    _afresh(player)
    look("start")
    player.control("settings").click()
    look("settings")
    page.keyboard.press("Escape")
    player.open_opponents()
    look("opponent")
    page.keyboard.press("Escape")
    page.locator(".menu summary").click()
    look("menu")
    page.keyboard.press("Escape")
    player.control("tutorial").click()
    player.expect_phase("ready")
    look("tutorial")
    _afresh(player).start(MID_RACE).wait_for_their_card()
    look("race")
    page.locator(".menu summary").click()
    look("game-menu")
    page.keyboard.press("Escape")
    player.control("resume").click()
    player.count_down()
    player.control("pause").click()
    player.expect_phase("paused")
    look("paused")
    player.control("put-aside").click()
    expect(player.control("carry-on")).to_be_visible()
    look("put-aside")
    player.start(LAST_CARD).wait(1000)
    player.stack(0).click()
    player.expect_phase("choose")
    look("choose")
    player.pile(0).click()
    player.expect_phase("ready")
    look("between")
    player.deck.click()
    player.expect_phase("countdown")
    look("countdown")
    player.control("pause").click()
    player.give_up()
    player.await_replay()
    look("lost")
    _afresh(player).start(TEN_TO_WIN)
    look("endgame")
    play_ten_to_win(player, pace_ms=900).await_replay().lay_out(TEN_TO_WIN)
    player.control("play-again").click()
    play_ten_to_win(player, pace_ms=300)
    expect(page.locator("#tip")).to_be_visible()
    look("won")
    page.evaluate("navigator.canShare = () => true")
    player.control("share-result").click()
    await_picture(player)
    look("picture")
    page.keyboard.press("Escape")
    player.control("leave").click()
    win(player.choose_length("short")).control("leave").click()
    expect(page.locator("#me")).to_be_visible()
    look("home-with-a-star")
    _afresh(player).choose_length("short").start(A_THICK_PILE + "\nround 3").wait(1000)
    player.stack(0).click()
    player.pile(0).click()
    expect(page.locator("#score-tug")).to_be_visible()
    look("close")
    player.await_replay().control("leave").click()
    player.choose_length("whole")


def _between_rounds(player, look):
    player.visit().win_a_round_quickly().skip_the_count()
    look("new-rival")
    _afresh(player).choose_length("short").start(LAST_CARD + "\nround 3").stack(0).click()
    player.expect_phase("choose")
    look("last-choice")
    player.hold_the_count().pile(1).click()
    player.expect_phase("over")
    look("final-count")
    _afresh(player).choose_length("whole")


def _among_friends(player, look):
    page, host = player.page, player.host
    _afresh(player).page.request.post(f"{host.url}api/me", data={"name": "Meera", "face": "owl"})
    ids = add_people(host, player.secret)
    here = player.another()
    here.page.context.add_cookies([{"name": "spit_guest", "value": "0" * 32, "url": host.url}])
    await_listening(here.visit())
    expect(player.visit().page.locator('[data-friend][data-here="true"]')).to_be_visible()
    look("home-with-friends")
    page.locator(f'[data-friend="{ids[0]}"]').click()
    look("friend-here")
    page.keyboard.press("Escape")
    page.locator(f'[data-friend="{ids[1]}"]').click()
    look("friend-away")
    page.keyboard.press("Escape")
    page.locator(f'[data-friend="{ids[0]}"]').click()
    player.control("call").click()
    expect(page.locator('[data-call="ringing"]')).to_be_visible()
    look("calling")
    page.locator(".brand").click()
    expect(page.locator("#waiting")).to_be_visible()
    look("home-while-calling")
    player.control("stop-waiting").click()
    player.visit(f"friends?open={ids[0]}")
    look("friends")
    call(here)
    expect(page.locator("#call")).to_be_visible()
    look("called-by-a-friend")
    link = here.page.request.get(f"{host.url}api/device").json()["friends"][0]["link"]
    here.page.context.close()
    player.forget().visit(f"join/{link}")
    look("their-table")


def _what_is_kept(player, look):
    games = add_games(player.host, player.secret, 4)
    add_leaders(player.host)
    for name in ("stats", "games", "me", "leaderboard", "daily", "carry"):
        player.visit(name)
        look(name)
    player.visit("stats").page.locator("#trophies summary").click()
    look("trophies")
    friend = add_daily_friend(player.host, player.secret)
    player.visit(f"friends/{friend}")
    look("friends-own-page")
    player.visit("daily")
    look("daily-played")
    player.visit("leaderboard?friends")
    look("friends-boards")
    player.visit("me").page.locator('[action="/me/link"] button').click()
    expect(player.page.locator("#private-link")).to_be_visible()
    look("private-link")
    player.visit("me/link/replace")
    look("replace-link")
    player.visit("replay")
    look("open")
    player.visit(f"games/{games[0]}?at=20")
    look("replay")


def _with_people(player, look):
    page, host = player.page, player.host
    player.visit().control("quick-match").click()
    expect(page.locator("#seek-clock")).not_to_be_empty()
    look("seek")
    page.locator("#seek-panel .me").click()
    look("rename")
    page.keyboard.press("Escape")
    expect(await_rival(player)).to_be_visible()
    look("seek-alone")
    player.control("cancel-seeking").click()
    link = player.visit().invite()
    look("invite")
    player.control("show-picture").click()
    look("invite-picture")
    page.keyboard.press("Escape")
    page.locator(".brand").click()
    expect(page.locator("#waiting")).to_be_visible()
    look("home-while-inviting")
    player.visit("faq")
    friend = player.another().visit(url=link)
    friend.control("accept").click()
    expect(page.locator("#call")).to_be_visible()
    look("call")
    player.visit("?call")
    friend.expect_phase("ready")
    friend.page.locator('[data-react="luck"]').click()
    expect(page.locator(".bubble").first).to_be_visible()
    look("friend")
    friend.hide()
    expect(page.locator("#invite-panel")).to_be_visible()
    look("deserted")
    player.control("call-off").click()
    expect(friend.page.locator("#over-panel")).to_be_visible()
    friend.hide(False)
    friend.control("leave").click()

    match(player, friend)
    player.press("resign-match")
    look("give-up")
    player.control("keep-playing").click()
    friend.visit("rules")
    player.expect_phase("paused")
    look("away")
    friend.visit()
    player.count_down()
    player.stack(0).click()
    friend.control("play-again").click()
    expect(page.locator("#figures")).to_be_visible()
    look("rematch")
    page.locator("#score-theirs button").click()
    look("other-player")
    player.control("report-player").click()
    look("report-player")
    page.keyboard.press("Escape")
    player.control("play-again").click()
    friend.expect_phase("ready")
    friend.give_up("resign-match")
    player.expect_phase("over")
    look("called-off")

    player.control("leave").click()
    friend.control("leave").click()
    match(friend, player)
    player.visit("rules").page.evaluate("sessionStorage.clear()")
    friend.give_up("walk-away")
    friend.control("leave").click()
    host.advance(700_000)
    expect(player.visit().page.locator("#missed")).to_be_visible()
    look("missed")
    player.visit(url=friend.invite())
    look("accept")
    friend.hide()
    player.control("accept").click()
    expect(player.control("tell-sender")).to_be_visible()
    look("nobody-there")
    friend.hide(False)
    friend.press("hand-over")
    expect(page.locator("#notice-panel")).to_be_visible()
    look("notice")
    player.visit("join/123456")
    look("wrong-code")


def _afresh(player):
    return player.forget().visit()


def _by_other_rules(player, look):
    _afresh(player).choose_rules(EVERY_HOUSE_RULE)
    player.open_house_rules()
    look("house")
    player.close_house_rules()
    link = player.invite()
    look("house-invite")
    player.forget().visit(url=link)
    look("house-accept")
    _afresh(player).start()
    look("house-ready")
    _afresh(player).start(JOKERS_ON_FOUR_STACKS)
    look("house-race")
    _afresh(player).choose_rules("speed").start().spit()
    look("speed")
    player.visit("rules/speed")
    look("speed-rules")


def _on_one_screen(player, look):
    _afresh(player).choose_rules("playground").page.locator('[data-opens="seating"]').click()
    look("seating")
    player.page.keyboard.press("Escape")
    player.share_the_screen("keyboard", MID_RACE)
    look("keyboard")
    player.control("pause").click()
    player.press("resign")
    look("who-gives-up")
    _afresh(player).share_the_screen("facing", LAST_CARD)
    look("facing")
    player.stack(0).click()
    player.expect_phase("choose")
    look("facing-slap")
    _afresh(player).share_the_screen("facing", WINNING_CARD).stack(0).click()
    player.await_replay()
    look("facing-won")
    add_family(_afresh(player), *A_FULL_HOUSE)
    look("family")
    open_member(player, A_FULL_HOUSE[0]).locator("select").first.select_option("4")
    look("family-member")
    for _ in range(2):
        player.page.keyboard.press("Escape")
    look("family-next")
    player.page.keyboard.press("Escape")
    player.share_the_screen("facing", WINNING_CARD).stack(0).click()
    player.await_replay()
    look("family-won")
    player.page.evaluate("localStorage.removeItem('spit.family')")


def _on_the_device(player, look):
    page, is_ours = player.page, lambda url: "/api/device" in url
    page.add_init_script(ON_AN_IPHONE)
    page.route(is_ours, lambda route: route.abort())
    _afresh(player).choose_rules("classic")
    expect(win(player).page.locator("#over-kept")).to_be_visible()
    look("offline-won")
    player.control("install").click()
    look("install")
    page.keyboard.press("Escape")
    player.control("leave").click()
    look("offline-start")
    stored(page, **{id: game | {"refusal": REFUSAL} for id, game in stored(page).items()})
    await_stored(win(player).page, "all.filter((game) => game.ending).length === 2")
    player.visit(f"app/{page.locator('html').get_attribute('lang')}/offline.html")
    expect(page.locator("#device-games li")).to_have_count(2)
    look("offline-page")
    player.visit().page.evaluate("() => { IDBObjectStore.prototype.put = null; }")
    expect(win(player).control("download")).to_be_visible()
    look("unkept-won")
    player.control("play-again").click()
    expect(page.locator("#terms")).to_be_visible()
    look("unkept-ready")
    page.unroute_all()
    player.forget()


def _getting_faster(player, look):
    page, host = player.page, player.host
    climb(player.forget().visit("ladder")).await_replay()
    look("rung-won")
    rung = page.locator("#to-replay").get_attribute("href").split("?")[0].split("/")[-1]
    player.visit("ladder")
    expect(page.locator("#greeting")).to_be_visible()
    look("ladder")
    page.locator("#unlock button").click()
    look("looks")
    player.visit("sprint")
    look("first-sprint")
    sprint(begin(player), 3).wait(60_000)
    look("sprint-best")
    player.control("play-again").click()
    player.expect_phase("countdown")
    sprint(player, 2)
    look("sprinting")
    player.wait(60_000)
    look("sprinted")
    player.control("leave").click()
    look("sprint")
    player.visit("puzzles")
    look("first-puzzles")
    player.visit("puzzles?theme=merge")
    look("puzzles")
    begin(player)
    look("puzzle")
    solve(player)
    look("puzzle-solved")
    fail(begin(player.visit("puzzles")))
    look("puzzle-failed")
    fail(begin(player.visit("puzzles"), "rush")).wait(5000)
    player.expect_phase("race")
    player.wait(180_000)
    look("rushed")
    player.forget().visit(f"challenge/{rung}")
    look("challenge")
    begin(player)
    look("challenged")
    play_ten_to_win(player, pace_ms=400).await_replay()
    look("challenge-lost")
    add_habit(host, player.secret)
    player.visit("stats").page.locator("#habit summary").click()
    look("habit-unfolded")
    player.visit("stats")
    look("habit")
    page.locator("#habit .quiet").click()
    look("moment")


def _in_a_tournament(player, look):
    page, host = player.forget().page, player.host
    player.visit("tournaments")
    look("tournaments")
    code = make(player)
    address, friend = page.url, enter(player.another(), code, "प्रिया")
    others = [pupil(player, code, name) for name in ("W" * 20, *[""] * 9)]
    page.locator('[name="format"][value="knockout"]').check()
    expect(page.locator("#players li")).to_have_count(11)
    look("lobby")
    page.locator('[data-opens="manage"]').click()
    look("manage")
    page.keyboard.press("Escape")
    page.locator("#players button").first.click()
    look("player")
    player.control("remove-player").click()
    look("sure")
    player.control("sure").click()
    stranger = player.another().visit(f"join/{code}")
    stranger.page.locator("#ask-link").click()
    expect(page.locator("#askers button")).to_be_visible()
    page.locator("#removed summary").click()
    look("desk")
    page.locator("#askers button").click()
    look("places")
    player.control("turn-away").click()
    page.locator("#removed button").click()
    expect(page.locator("#players li")).to_have_count(11)
    get_key(player)
    look("key")
    page.keyboard.press("Escape")
    confirm(player, "start-tournament")
    expect(page.locator("#bracket .tie").first).to_be_visible()
    look("bracket")
    player.visit(url=f"{address}?projector")
    expect(page.locator("#projector .tie").first).to_be_visible()
    look("projected-bracket")
    page.request.post(f"{address.replace('/tour', '/api/tour')}/end")
    again = page.request.post(f"{address.replace('/tour', '/api/tour')}/again").json()["id"]
    expect(page.locator("#projector")).to_have_attribute("data-view", "lobby")
    look("projected-lobby")
    orders, cookies = f"{host.url}api/tournaments/{again}", page.context.cookies()
    page.request.post(f"{orders}/terms", data={"format": "timed"})
    player.forget().visit(f"join/{code}")
    expect(page.locator("#enter")).to_be_visible()
    look("enter")
    page.locator("#ask-link").click()
    expect(page.locator("#asking")).to_be_visible()
    look("asking")
    page.locator("#claim-link").click()
    look("claim")
    page.keyboard.press("Escape")
    enter(player, code, "Asha")
    look("entered")
    friend.visit(f"tournaments/{again}")
    expect(friend.page.locator("#mine")).to_be_visible()
    deal_short_games(host)
    organiser = page.context.browser.new_context(storage_state={"cookies": cookies})
    player.companions += [organiser, *others]
    organiser.request.post(f"{orders}/start")
    player.expect_phase("countdown")
    (names,), people = tables_in_play(host), {"Asha": player, "प्रिया": friend}
    play_games([[people[name] for name in names]])
    organiser.request.post(f"{orders}/pause")
    player.control("to-hall").first.click()
    look("standings")
    host.every_start = None
    player.visit(url=f"{host.url}join/{code}?projector")
    expect(page.locator("#way-in")).to_be_visible()
    look("projector")
    organiser.request.post(f"{orders}/resume")
    player.visit(f"tournaments/{again}")
    expect(page.locator("#mine")).to_be_visible()
    organiser.request.post(f"{orders}/end")
    expect(page.locator("#podium")).to_be_visible()
    look("podium")
    player.visit(f"tournaments/{again}?projector")
    expect(page.locator("#projector-podium")).to_be_visible()
    look("projected-podium")
    player.visit(f"tournaments/{again}").control("results").click()
    look("tournament-games")


def _on_a_named_site(player, look):
    page, link = player.page, f"https://chat.example.org/{'x' * 60}"
    notice = "Friday cup at 8 pm. Bring a friend!\nशुक्रवार रात 8 बजे कप है। दोस्त को लाएँ!\n\n"
    name = "ग्रीन पार्क School Card Club"
    player.host.publish(name=name, notice=notice + "W" * 100, community=link, source=link)
    expect(_afresh(player).page.locator("#notice-strip")).to_be_visible()
    look("home-with-a-notice")
    page.locator('[data-opens="host-notice"]').click()
    look("host-notice")
    player.visit("about")
    look("about-a-named-site")
    player.host.publish()


def _as_the_host(player, look):
    page, host = player.forget().page, player.host
    link = new_link(host.site)
    page.goto(f"{host.url}admin#wrong")
    expect(page.locator(".fault")).not_to_be_empty()
    look("admin-door")
    add_busy_days(host.site)
    add_reports(host.site)
    page.request.post(f"{host.url}api/tournaments", data={"name": "Class 7B"})
    page.goto(f"{host.url}admin#{link}")
    page.locator('[data-finds="players"] input').fill("kabir")
    expect(page.locator('[data-part="players"]')).to_contain_text("Kabir")
    page.locator('[data-order="bar"]').first.click()
    expect(page.locator("#undo")).to_be_visible()
    look("admin")
    page.locator("[data-renames]").first.click()
    look("admin-rename")
    page.keyboard.press("Escape")
    page.locator("[data-gives]").first.click()
    page.locator("#give .main").click()
    expect(page.locator("#given")).to_be_visible()
    look("admin-key")
    page.keyboard.press("Escape")


def _around_the_game(player, look):
    for path in ("rules", "faq", "privacy", "report", "about", "bots", "join", "nowhere"):
        player.visit(path)
        look(path)
    player.page.route("**/table.js", lambda route: route.abort())
    player.visit()
    look("failure")


PARTS = [
    _between_rounds,
    _against_the_computer,
    _what_is_kept,
    _among_friends,
    _with_people,
    _by_other_rules,
    _on_one_screen,
    _on_the_device,
    _getting_faster,
    _in_a_tournament,
    _on_a_named_site,
    _as_the_host,
    _around_the_game,
]
