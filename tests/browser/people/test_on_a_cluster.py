"""Each of two people reaches a node of their own, in real time."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.nodes import running_cluster
from tests.support.people import path_of, says, seek


@pytest.fixture
def cluster(tmp_path, postgres):
    with running_cluster(tmp_path, postgres) as running:
        yield running


@pytest.fixture
def two(person, cluster):
    return [person(port=node.port) for node in cluster.nodes]


@pytest.mark.soak
def test_friends_meet_and_their_result_and_rematch_outlast_its_node(two, cluster):
    paths = [path_of(each.invite()) for each in two]
    for each, path in zip(two, reversed(paths), strict=True):
        each.visit(path)
    for each in two:
        each.control("accept").click()
    for each in two:
        each.expect_phase("ready")
    while two[0].control("resign-match").text_content() != "Give up":
        for each in two:
            if each.phase == "ready":
                each.click(each.deck)
            elif each.phase == "race" and (stack := each.useful_stack()) is not None:
                each.click(each.stack(stack))
            each.catch_up()
    two[0].give_up("resign-match")
    says(two[1], "#over-detail", "1–0")

    (dead,) = (node for node in cluster.nodes if node.metric("tables"))
    dead.process.kill()
    for each in two:
        each.link.target_port = next(node.port for node in cluster.nodes if node is not dead)
        each.link.cut()
        each.link.mend()
        expect(each.reload().page.locator("#over-panel")).to_be_visible(timeout=30_000)
        each.control("play-again").click()
    for each in two:
        each.expect_phase("ready")


@pytest.mark.soak
def test_a_search_moves_between_nodes_and_a_late_stop_calls_its_match_off(two, cluster):
    stops, stays = two
    seek(stops)
    stops.link.target_port = cluster.nodes[1].port
    stops.link.cut()
    stops.link.mend()
    says(stops.reload(), "#seek-clock", "The search ends in")
    stops.link.stall()
    stops.control("cancel-seeking").click()
    stays.link.target_port = cluster.nodes[0].port
    stays.reload().control("quick-match").click()
    expect(stays.page.locator("#away-panel")).to_be_visible()
    stops.link.mend()
    says(stays, "#over-title", "Game called off")
    assert cluster.rows("SELECT DISTINCT rating FROM players") == [(1500,)]


@pytest.mark.soak
def test_a_new_name_and_a_replaced_link_reach_a_table_on_another_node(two):
    owner, other_device = two
    owner.visit("me").page.get_by_role("button", name="Save").click()
    owner.page.locator('[action="/me/link"] button').click()
    other_device.visit(path_of(owner.page.locator("#private-link").input_value()))
    other_device.page.locator('[action="/carry"] button').click()
    expect(other_device.page).to_have_url(re.compile("stats"))
    other_device.visit().invite()

    owner.visit("me").page.get_by_label("Name", exact=True).fill("Asha")
    owner.page.get_by_role("button", name="Save").click()
    says(other_device, "#invite-panel .me", "Asha")
    owner.visit("me/link/replace").page.get_by_role("button", name="Replace it").click()
    says(other_device, "#notice-title", "This device is signed out")
