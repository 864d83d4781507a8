"""The host's notice and the site's name, as a player who comes back finds them."""

import pytest
from playwright.sync_api import expect

from tests.support.device import WITH_WORKER, await_takeover, await_worker

NOTICE = "<b>Cup</b> at 8\nकप है।"


def test_the_kept_home_has_todays_notice_until_it_is_hidden_or_withdrawn(arrive, host):
    player = arrive("small", options=WITH_WORKER)
    page, strip = player.page, player.page.locator("#notice-strip")
    await_worker(page)

    def come_back():
        with page.expect_response("**/api/device?*"):
            assert page.reload().from_service_worker

    host.publish(notice=NOTICE)
    come_back()
    expect(strip).to_be_visible()
    assert strip.inner_text().strip() == NOTICE
    expect(player.control("play-computer")).to_be_in_viewport(ratio=1)
    player.control("dismiss-notice").tap()
    expect(strip).to_be_hidden()
    come_back()
    expect(strip.locator("bdi")).to_have_text(NOTICE)
    expect(strip).to_be_hidden()

    host.publish(notice="Cup at 9")
    come_back()
    expect(strip).to_be_visible()
    assert page.evaluate("localStorage['spit.notice']") is None
    host.publish()
    with page.expect_response("**/api/device?*"):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(strip).to_be_hidden()


@pytest.mark.soak
def test_the_kept_app_takes_the_sites_new_name_and_keeps_it_offline(arrive, host):
    player = arrive(options=WITH_WORKER)
    page, name = player.page, player.page.locator(".brand bdi")
    await_worker(page)
    host.publish(name="Green Park", community="chat.example.org")
    page.reload()
    await_takeover(page, name.is_visible)
    host.go_away()
    player.reload()
    expect(name).to_have_text("Green Park")
    assert page.title().startswith("Green Park · Spit")
    expect(page.get_by_role("link", name="Community")).to_be_visible()
