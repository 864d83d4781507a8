"""The server's benchmark still runs, and still notices a load that was not delivered."""

import sys

import pytest

pytestmark = pytest.mark.soak

if sys.platform == "linux":
    from benchmarks.server import servers
    from benchmarks.server.compare import CONTENDERS, readings_of
    from benchmarks.server.crowd import NotDelivered, crowd_on
    from benchmarks.server.relayed import OnAiohttp
    from benchmarks.server.tournament import in_a_tournament
    from benchmarks.server.waiting import compare_with_playing

    @pytest.mark.parametrize("name", ["aiohttp", "spit"])
    async def test_a_few_tables_are_played_checked_and_measured(name):
        (reading,) = await readings_of(
            CONTENDERS[name], sizes=[3], seconds=0.5, settle_s=0, lag_ms=20
        )
        assert reading.tables == 3
        assert 0 < reading.p50_ms <= reading.p99_ms

    async def test_a_small_tournament_is_played_checked_and_measured():
        reading, _ = await in_a_tournament(2, seconds=0.5, settle_s=0, lag_ms=20)
        assert (reading.tables, reading.p50_ms > 0) == (2, True)

    async def test_a_few_waiting_players_are_measured_and_called(capsys):
        await compare_with_playing(50, 2, seconds=0.5, settle_s=0, lag_ms=20)
        assert "A call took" in capsys.readouterr().out

    async def test_a_move_that_the_other_seat_never_hears_is_noticed():
        class Deaf(OnAiohttp):
            def hear_move(self, move):
                if move["seat"] == self.seat:
                    super().hear_move(move)

        with servers.aiohttp_relay() as server:
            async with crowd_on(server, Deaf, lag_ms=0) as crowd:
                await crowd.grow_to(1)
                await crowd.until(lambda: crowd.counts["answered"], "moves")
                with pytest.raises(NotDelivered, match="moves passed on are missing"):
                    await crowd.stop_and_check(patience_s=0.1)
