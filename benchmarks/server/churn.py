"""Whether memory stays flat while games start and end."""

from benchmarks.server import servers
from benchmarks.server.crowd import crowd_on
from benchmarks.server.player import Quitter


async def churn(games, tables, lag_ms, readings=10):
    print("| Games ended | Memory | CPU a game |\n|---|---|---|")
    with servers.spit() as server:
        async with crowd_on(server, Quitter, lag_ms) as crowd:
            await crowd.grow_to(tables)
            for part in range(1, readings + 1):
                ended, cpu_s = crowd.counts["games"], server.cpu_s()
                goal = max(games * part // readings, ended + 1)
                await crowd.until(lambda goal=goal: crowd.counts["games"] >= goal, "games")
                cpu_ms = (server.cpu_s() - cpu_s) * 1000 / (crowd.counts["games"] - ended)
                memory_mib = server.memory_kib() / 1024
                print(f"| {goal} | {memory_mib:.1f} MiB | {cpu_ms:.1f} ms |", flush=True)
            await crowd.stop_and_check()
