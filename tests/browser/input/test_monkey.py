"""Whatever the hands do, and however late the answers come, the page ends up showing the truth."""

from random import Random

import pytest

from spit.rules.view import view_of

DRAWN = """() => [...document.querySelectorAll("[data-stack], [data-pile]")].map((place) => {
  const card = [...place.querySelectorAll(".card")].at(-1);
  const rank = card?.querySelector('[href^="#rank"]')?.getAttribute("href").at(-1);
  return rank ? rank + card.className.match(/suit-(.)/)[1] : null;
})"""


def is_waiting(player):
    if player.is_on_device:
        return player.page.evaluate("device.room.table.seats[0].waiting.length")
    return player.host.table.seats[0].waiting


@pytest.mark.parametrize(("seed", "where"), [(0, "device"), (1, "server")])
@pytest.mark.soak
def test_random_input_under_lag_never_leaves_the_page_wrong(arrive, host, seed, where):
    random, host.seed = Random(seed), seed
    player = arrive(level=16, turnByHand=bool(seed))
    player.start() if where == "device" else player.start_on_server(level=16)
    places = [player.centre(place) for place in player.page.locator("button.slot").all()]
    mouse = player.page.mouse
    for _ in range(25):
        if player.phase == "over":
            break
        if player.phase != "race":
            player.step()
            continue
        player.hold_messages()
        for _ in range(random.randint(1, 5)):
            useful = player.useful_stack()
            if useful is not None and random.random() < 0.6:
                player.page.keyboard.press("asdfg"[useful])
            else:
                mouse.move(*random.choice(places))
                mouse.down()
                player.advance(random.randrange(400))
                mouse.move(*random.choice(places))
                mouse.up()
        player.release_messages()
        while is_waiting(player):
            player.wait(500)

        view = view_of(player.game.position)
        tops = [
            [stack.up[-1] if stack.up else None for stack in side.stacks] for side in view.sides
        ]
        assert player.page.evaluate(DRAWN) == [
            *tops[1],
            *(pile.top for pile in view.piles),
            *tops[0],
        ]
        assert player.page.locator(".held, .flipping").count() == 0
    assert len(player.game.actions) > 30
