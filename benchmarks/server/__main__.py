"""What a table costs the server: python -m benchmarks.server"""

import os
import resource
from pathlib import Path

import click
import uvloop

from benchmarks.server.capacity import besiege, find_cap, overfill
from benchmarks.server.churn import churn
from benchmarks.server.compare import CONTENDERS, compare, contenders
from benchmarks.server.heavy import gorge
from benchmarks.server.servers import CORES
from benchmarks.server.tournament import compare_with_quick_matches
from benchmarks.server.waiting import compare_with_playing

PARTS = ("compare", "cap", "full", "abuse", "heavy", "churn", "tournament", "waiting")


@click.command(context_settings={"show_default": True})
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--server", "names", type=click.Choice(CONTENDERS), multiple=True, help="Only these.")
@click.option(
    "--against",
    "checkouts",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    multiple=True,
    help="Another checkout of Spit, to compare in the same run.",
)
@click.option("--at-once", is_flag=True, help="Compare the servers side by side, on one core.")
@click.option("--tables", "sizes", type=click.IntRange(2, 8000), multiple=True, default=(100, 1000))
@click.option("--step", default=200, type=click.IntRange(1), help="Tables added to find the cap.")
@click.option("--seconds", default=20.0, help="The length of each reading.")
@click.option("--settle", "settle_s", default=6.0, help="Seconds of play before each reading.")
@click.option("--lag", "lag_ms", default=40, help="The far seat's round trip, in ms.")
@click.option("--games", default=10_000, help="Games to start and end.")
@click.option("--waiting", default=2000, type=click.IntRange(10, 5000), help="Players who wait.")
def main(parts, names, checkouts, at_once, sizes, step, games, waiting, **load):
    """Run the PARTS, or all. `cap` starts from the most --tables, and `full` stops there."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    os.sched_setaffinity(0, CORES[:-1] or CORES)
    runs = {
        "compare": lambda: compare(
            contenders(names or CONTENDERS, checkouts), sorted(sizes), at_once, **load
        ),
        "cap": lambda: find_cap(max(sizes), step, **load),
        "full": lambda: overfill(max(sizes), **load),
        "abuse": lambda: besiege(max(sizes) // 2, **load),
        "heavy": lambda: gorge(max(sizes) // 2, **load),
        "churn": lambda: churn(games, min(max(sizes), 300), load["lag_ms"]),
        "tournament": lambda: compare_with_quick_matches(min(*sizes, 100), **load),
        "waiting": lambda: compare_with_playing(waiting, min(max(sizes), 250), **load),
    }
    for part in parts or PARTS:
        print(f"\n## {part}\n", flush=True)
        uvloop.run(runs[part]())


if __name__ == "__main__":
    main()
