from playwright.sync_api import expect

from tests.support.nodes import running_cluster


def test_two_browsers_carry_on_by_themselves_when_their_node_is_killed(arrive, tmp_path, postgres):
    with running_cluster(tmp_path, postgres) as cluster:
        player = arrive(path=None).visit(url=cluster.url)
        friend = player.another().visit(url=player.invite())
        friend.control("accept").click()
        for each in (player, friend):
            each.expect_phase("ready")
            each.deck.click()
        player.expect_phase("race")
        before = player.tops()
        (owner,) = (node for node in cluster.nodes if node.metric("tables"))
        owner.process.kill()
        expect(friend.page.locator("#notice-title")).to_be_visible()
        for each in (player, friend):
            expect(each.page.locator("#notice-panel")).to_be_hidden(timeout=30_000)
        expect(player.page.locator(".panel:visible")).to_have_count(0)
        assert player.tops() == before
