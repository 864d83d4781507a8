"""A guest who plays one quick match after another, sending all that the page would."""

import msgspec
from picows import WSMsgType

from benchmarks.server.choices import choose, read
from benchmarks.server.link import Link
from benchmarks.server.seat import Seat
from spit.table.messages import VERSION

# The other seat got there first, or ended the round, while a legal move was on its way.
OVERTAKEN = ("lost_race", "wrong_phase", "game_over")


class Player(Seat):
    queue = "/ws/match?whole"
    encode = staticmethod(msgspec.json.encode)

    def __init__(self, crowd, number):
        super().__init__(crowd, number)
        self.game = None
        self.cards_played = 0
        self._cookie = None

    async def run(self):
        while self.crowd.is_playing:
            await self._play(await self._seek())

    def next_move(self):
        move = choose(self._update, self.seat)
        if move is None:
            return None
        self.moves_made += 1
        self._is_playing_a_card = move["type"] == "play"
        return self.encode(move | {"n": self.moves_made, "seen": self._update.seq})

    def say(self, type, **fields):
        self.link.later(self.link.send_now, self.encode({"type": type, **fields}))

    async def _seek(self):
        def hear(payload):
            if (heard := read(payload)).type != "seeking":
                answers.append(heard)
                link.close()

        answers, link = [], Link(hear, WSMsgType.TEXT)
        await link.open(self.crowd.server.url + self.queue, self.source, self._cookie)
        self._cookie = link.transport.response.headers["Set-Cookie"].partition(";")[0]
        await link.closed
        if not answers or answers[0].type != "next":
            raise RuntimeError(f"no match was found: {answers}")
        return answers[0]

    async def _play(self, ticket):
        self.game, self._update, self.moves_made, self.cards_played = ticket.game, None, 0, 0
        self.link = Link(self._hear, WSMsgType.TEXT)
        await self.link.open(self.crowd.server.url + "/ws", self.source, self._cookie)
        self.say("join", version=VERSION, game=ticket.game, key=ticket.key)
        await self.link.closed
        self.check_the_end()

    def check_the_end(self):
        if self._update is None or self._update.phase != "over":
            raise RuntimeError("the server closed a socket in the middle of a game")
        self.crowd.counts["games"] += self.seat

    def _hear(self, payload):
        heard = read(payload)
        if heard.type == "update":
            self._hear_update(heard)
        elif heard.type == "refused":
            self.crowd.counts["overtaken" if heard.code in OVERTAKEN else "illegal"] += 1
            self.answered()
        elif heard.type == "welcome":
            self.take(heard.seat)
            self.say("options", device="touch")
            return
        elif heard.type == "error" and heard.code != "game_over":
            raise RuntimeError(f"the server answered {payload}")
        else:
            return
        self.is_seated = self._update.phase != "over"
        if self.is_seated:
            self.think()
        elif not self.is_waiting:
            self.link.later(self.link.close)

    def _hear_update(self, update):
        earlier, self._update = self._update, update
        if update.accepted and update.accepted[0] == self.seat:
            self.answered()
            self.crowd.counts["accepted"] += 1
            self.cards_played += self._is_playing_a_card
        elif update.accepted:
            self.crowd.counts["passed on"] += 1
        if earlier and earlier.phase != update.phase:
            self.say("seen", seq=update.seq)


class OneGamePlayer(Player):
    async def run(self):
        await self._play(await self._seek())


class ShortMatchPlayer(Player):
    queue = "/ws/match"


class Quitter(ShortMatchPlayer):
    """Resigns after a few moves, so that thousands of games pass in minutes."""

    def next_move(self):
        if self.moves_made >= 4:
            self.say("resign")
            return None
        return super().next_move()
