"""Reading Spit's messages and choosing a legal move, at as little cost to the client as may be."""

import msgspec

RANKS = "A23456789TJQK"
NEIGHBOURS = {rank: RANKS[at - 1] + RANKS[(at + 1) % 13] for at, rank in enumerate(RANKS)}


class Heard(msgspec.Struct, gc=False):
    """Any message from the server. The view is read only when a move is to be chosen."""

    type: str
    seq: int = 0
    phase: str = ""
    view: msgspec.Raw = msgspec.Raw()
    accepted: tuple[int, int] | None = None
    ready: tuple[bool, bool] = (False, False)
    seat: int | None = None
    code: str | None = None
    game: str | None = None
    key: str | None = None


read = msgspec.json.Decoder(Heard).decode


def choose(update, seat):
    if update.phase == "ready":
        return None if update.ready[seat] else {"type": "ready"}
    if update.phase not in ("race", "choose"):
        return None
    view = msgspec.json.decode(update.view)
    if update.phase == "choose":
        first, second = (pile["thickness"] for pile in view["piles"])
        return {"type": "choose", "pile": int(second < first)} if view["chooser"] == seat else None
    stacks = view["sides"][seat]["stacks"]
    return _play(stacks, view["piles"]) or _move(stacks)


def _play(stacks, piles):
    for index, stack in enumerate(stacks):
        for card in stack["up"][-1:]:
            for at, pile in enumerate(piles):
                if pile["top"] and card[0] in NEIGHBOURS[pile["top"][0]]:
                    return {"type": "play", "stack": index, "card": card, "pile": at}
    return None


def _move(stacks):
    """Cards go from a stack that hides more to one that hides less, so never to and fro."""
    by_depth = sorted(enumerate(stacks), key=lambda each: -each[1]["down"])
    for rank, (index, source) in enumerate(by_depth):
        for card in source["up"][-1:]:
            for to, target in reversed(by_depth[rank + 1 :]):
                if target["up"][-1][0] == card[0] if target["up"] else source["down"]:
                    return {"type": "move", "stack": index, "card": card, "to": to}
    return None
