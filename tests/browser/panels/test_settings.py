import json

import pytest
from playwright.sync_api import expect

from tests.support.positions import RACE

LISTEN = """
  window.felt = { sounds: 0, buzzes: 0 };
  for (const { prototype } of [AudioScheduledSourceNode, AudioBufferSourceNode]) {
    const start = prototype.start;
    prototype.start = function (at) { felt.sounds++; start.call(this, at); };
  }
  navigator.vibrate = () => felt.buzzes++;
  window.AudioContext = class extends AudioContext {
    constructor() { super(); window.audio = this; felt.madeInside = window.event?.type; }
  };"""


def style(player, selector, name):
    return player.page.locator(selector).first.evaluate(f"e => getComputedStyle(e).{name}")


def test_every_setting_is_remembered(arrive):
    player = arrive("tablet")
    controls = "all => all.map(c => c.type === 'checkbox' ? c.checked : c.value)"
    before = player.page.eval_on_selector_all("dialog [data-setting]", controls)
    player.control("settings").click()
    for switch in player.page.get_by_role("switch").all():
        switch.click()
    for menu in player.page.get_by_role("combobox").all():
        menu.select_option(index=1)
    player.reload()
    after = player.page.eval_on_selector_all("dialog [data-setting]", controls)
    assert len(before) >= 12
    assert all(old != new for old, new in zip(before, after, strict=True))
    assert style(player.visit("rules"), "body", "color") == "rgb(0, 0, 0)"
    assert len({style(player, f".suit-{suit}", "color") for suit in "SHDC"}) == 4


def test_the_look_follows_the_device_unless_chosen(arrive):
    device = {"color_scheme": "light", "reduced_motion": "reduce", "contrast": "more"}
    root = arrive(options=device, theme="device").page.locator("html")
    look = [root.get_attribute(f"data-{name}") for name in ("theme", "motion", "contrast")]
    assert look == ["light", "reduced", "high"]


def test_settings_in_the_first_format_still_open(arrive, host):
    stored = '{"level": 7, "short": true, "theme": "light", "sound": false, "leftHanded": true}'
    player = arrive(script=f"localStorage['spit.settings'] = {json.dumps(stored)};").start()
    assert (player.game.setup.level, player.game.setup.rounds) == (7, 3)
    expect(player.page.locator("html")).to_have_attribute("data-theme", "light")


@pytest.mark.parametrize(
    "script",
    [
        "localStorage['spit.settings'] = '{not json';",
        "localStorage['spit.settings'] = 'null';",
        """localStorage['spit.settings'] = '{"level": 99, "keys": {"spit": 4}, "theme": []}';""",
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied'); } });",
        "Storage.prototype.setItem = () => { throw new Error('full'); };",
    ],
)
def test_damaged_or_blocked_storage_falls_back_and_the_game_plays(arrive, host, script):
    player = arrive(script=script)
    player.control("sound").click()
    player.start(RACE).page.keyboard.press("a")
    player.expect_top(player.stack(0), "3S")
    assert player.game.setup.level == 1


@pytest.mark.parametrize(("sound", "vibration"), [(True, False), (False, True)])
def test_sound_starts_with_the_first_touch_and_each_sense_has_its_switch(arrive, sound, vibration):
    player = arrive("phone", script=LISTEN, sound=sound, vibration=vibration)
    assert player.page.evaluate("window.audio") is None
    player.lay_out(RACE).control("play-computer").tap()
    player.expect_phase("race")
    player.stack(0).tap()
    player.page.wait_for_function("() => felt.sounds + felt.buzzes > 0")
    felt = player.page.evaluate("felt")
    assert (felt["sounds"] > 0, felt["buzzes"] > 0) == (sound, vibration)
    assert felt.get("madeInside") == ("pointerup" if sound else None)


def test_the_privacy_page_clears_what_the_browser_holds(arrive, host):
    player = arrive(path=None).visit("?lang=en", url=f"http://spit.test:{host.port}/")
    player.level_up()
    player.start().spit()
    with player.page.expect_response(lambda response: "copies" in response.url and response.ok):
        player.control("pause").click()
    player.visit("privacy", url=f"http://spit.test:{host.port}/")
    cookies = {cookie["name"] for cookie in player.page.context.cookies()}
    assert cookies == {"spit_guest", "spit_language", "spit_zone"}
    player.page.get_by_label("cannot be undone").check()
    player.page.get_by_role("button", name="Clear everything").click()
    expect(player.page.get_by_role("status")).to_contain_text("has been cleared")
    player.page.wait_for_load_state()
    assert (player.page.evaluate("localStorage.length"), player.page.context.cookies()) == (0, [])


NO_VIBRATION = "delete Navigator.prototype.vibrate;"
FIREFOX = {"user_agent": "Mozilla/5.0 (Android 13; Mobile; rv:128.0) Gecko/128.0 Firefox/128.0"}


@pytest.mark.parametrize(
    ("setting", "device", "is_offered"),
    [
        ("vibration", {"screen": "phone"}, True),
        ("vibration", {"screen": "laptop"}, False),
        ("vibration", {"screen": "phone", "script": NO_VIBRATION}, False),
        ("vibration", {"screen": "phone", "options": FIREFOX}, False),
        ("ownVoice", {}, True),
        ("ownVoice", {"script": "delete window.speechSynthesis;"}, False),
    ],
)
def test_a_switch_is_offered_only_where_it_works(arrive, setting, device, is_offered):
    player = arrive(**device)
    player.control("settings").click()
    expect(player.page.locator(f'[data-setting="{setting}"]')).to_be_visible(visible=is_offered)


@pytest.mark.parametrize(
    ("key", "reason"),
    [("Enter", "presses buttons"), ("Shift", "for shortcuts"), ("F2", "browser needs")],
)
def test_a_key_that_cannot_be_bound_is_refused_in_view_and_the_wait_goes_on(arrive, key, reason):
    player = arrive("small")
    player.control("settings").click()
    row = player.page.locator('[data-rebind="hint"]')
    row.click()
    expect(row.get_by_text("Press the new key")).to_be_in_viewport(ratio=0.95)
    player.page.keyboard.press(key)
    expect(row.get_by_text(reason)).to_be_in_viewport(ratio=0.95)
    expect(player.page.locator("#keys-note")).to_contain_text(reason)
    player.page.keyboard.press("j")
    expect(row.locator("kbd")).to_have_text("J")
