from spit.rules import legal_moves
from spit.rules.view import view_of
from tests.support.firefox import firefox
from tests.support.player import CATCH_UP, KEEP_SOCKETS


async def test_a_round_in_firefox_by_click_drag_and_key(host, tmp_path):
    mine = '[data-side="mine"] [data-stack="{}"]'.format
    async with firefox(tmp_path / "profile") as tab:
        await tab.visit(host.url)
        await tab.value(f"(() => {{ {KEEP_SOCKETS} }})()")
        await tab.drag('[data-action="play-computer"]')
        await tab.until("table.dataset.phase")
        made = 0
        while await tab.value("round.textContent") == "Round 1":
            phase, view = await tab.value("table.dataset.phase"), view_of(host.table.game.position)
            moves = legal_moves.plays(view, 0) or legal_moves.uncovering_moves(view, 0)
            if phase == "ready":
                await tab.press(" ")
            elif phase == "choose":
                await tab.drag('[data-pile="0"]')
            elif phase == "race" and moves:
                move, made = moves[0], made + 1
                if hasattr(move, "to"):
                    await tab.drag(mine(move.stack), mine(move.to))
                elif made % 3 == 0:
                    await tab.drag(mine(move.stack), f'[data-pile="{move.pile}"]')
                else:
                    await (
                        tab.drag(mine(move.stack))
                        if made % 3 == 1
                        else tab.press("asdfg"[move.stack])
                    )
                await tab.value(f"({CATCH_UP})()")
                assert view_of(host.table.game.position) != view
            await tab.value(f"({CATCH_UP})()")
            host.advance(600)
            await tab.value(f"({CATCH_UP})()")
        assert made >= 12
        assert await tab.value("tally.checkVisibility()")
