"""Every page, route and command, on a usual site and one ten times the size.

    python -m benchmarks.site

It needs Linux, and PostgreSQL as scripts/test installs it. It exits with 1 if a target is missed.
"""

import asyncio
import re
import tempfile
import time
from contextlib import ExitStack
from html import unescape
from pathlib import Path
from statistics import median
from typing import NamedTuple
from urllib.parse import urljoin

import aiohttp
import click

from benchmarks.site import data
from benchmarks.site.coverage import not_timed
from benchmarks.site.timing import Site, Timing, Visitor, ms_since
from benchmarks.site.visits import GROWN, PAGES, run_commands, visit
from tests.support.services import Postgres

USUAL = data.Size(players=3000, games=30, daily_tries=2000, entrants=20)
TINY = data.Size(players=24, games=15, daily_tries=12, entrants=4)
PUPILS, MOST_MS_FOR_A_CLASS = 40, 1000
MOST_RATIO = 2


class Wait(NamedTuple):
    """Of the pupil who waits longest."""

    for_page: Timing
    for_coach_ms: float | None


@click.command(help=__doc__)
@click.option("--seed", default=0, help="Of the games, the players and the results.")
@click.option("--visits", default=5, help="Each request's time is the median of so many.")
@click.option("--runs", default=3, help="And each command's. 0 leaves the commands out.")
@click.option("--cpu", is_flag=True, help="Judge by CPU time, as on a busy machine.")
@click.option("--quick", is_flag=True, help="Go once through tiny sites, and judge no time.")
def main(seed, visits, runs, cpu, quick):
    size, pupils, visits, runs = (TINY, 3, 1, 1) if quick else (USUAL, PUPILS, visits, runs)
    samples = data.Samples.played(seed, count=6 if quick else 24)
    with tempfile.TemporaryDirectory() as folder:
        sites = []
        for factor in (1, 10):
            click.echo(f"Building a site of {size.times(factor)}")
            place = Path(folder, str(factor))
            known = data.build(place, size.times(factor), samples, seed, pupils + visits, visits)
            sites.append(Site(place, known))
        waits = asyncio.run(measure(sites, samples, pupils, runs))
    missed = [*print_ratios(*sites, cpu), *print_waits(waits, pupils, cpu)]
    click.echo(f"\nTargets missed: {'; '.join(missed) or 'none'}")
    untimed = [name for name in asyncio.run(not_timed(sites[0].asked)) if runs or "/" in name]
    if untimed:
        raise click.ClickException(f"neither timed nor excused: {', '.join(untimed)}")
    raise SystemExit(bool(missed) and not quick)


async def measure(sites, samples, pupils, runs):
    """The sites take turns, so that whatever else the machine does falls on both alike."""
    connector, cookies = aiohttp.TCPConnector(limit=0), aiohttp.DummyCookieJar()
    async with aiohttp.ClientSession(connector=connector, cookie_jar=cookies) as http:
        for site in sites * (runs - 1):
            with site.serving():
                pass
        with ExitStack() as running:
            for site in sites:
                running.enter_context(site.serving())
            waits = await open_together(http, sites[1], pupils)
            for number in range(pupils, len(sites[0].regulars)):
                for site in sites:
                    await visit(Visitor(http, site, site.regulars[number]), samples)
            for site in sites * runs:
                await run_commands(Visitor(http, site, site.regulars[0]), samples)
    if runs:
        with Postgres() as postgres:
            for site in sites:
                where = ("--data", site.folder, "--database-url", postgres.new_database())
                site.run("move-to-postgres", *where)
    return waits


async def open_together(http, site, pupils):
    """How long the last of a class waits for each page. The server has seen one visitor before."""
    await Visitor(http, site, site.regulars[-1]).fetch("GET", "/games/{own_daily}")
    return {page: await _wait_for(page, http, site, pupils) for page in PAGES}


async def _wait_for(page, http, site, pupils):
    school, cpu_ms, start = next(site.addresses), site.cpu_ms(), time.perf_counter()
    to_come, last = pupils, None

    async def open_page(pupil):
        """As the page's script does, a pupil asks at once for any part that comes later."""
        nonlocal to_come, last
        response = await pupil.fetch("GET", page)
        if (to_come := to_come - 1) == 0:
            last = Timing(ms_since(start), site.cpu_ms() - cpu_ms)
        if later := re.search(r'data-later="(.*?)"', await response.text()):
            await pupil.fetch("GET", urljoin(response.url.path, unescape(later[1])))
            return ms_since(start)
        return None

    visitors = [Visitor(http, site, known, school) for known in site.regulars[:pupils]]
    parts = [ms for ms in await asyncio.gather(*map(open_page, visitors)) if ms]
    return Wait(last, max(parts, default=None))


def print_ratios(usual, large, by_cpu):
    """Prints the worst first, and gives those that miss the target."""

    def middle(timings):
        return Timing(*map(median, zip(*timings, strict=True)))

    rows = [
        (name, middle(each), middle(large.timings[name])) for name, each in usual.timings.items()
    ]
    ratios = {name: many[by_cpu] / few[by_cpu] for name, few, many in rows}
    click.echo(f"\n{'ratio':>6}{'usual ms':>10}{'large ms':>10}{'usual CPU':>11}{'large CPU':>11}")
    for name, few, many in sorted(rows, key=lambda row: -ratios[row[0]]):
        why = f"  (its job has grown: {GROWN[name]})" if name in GROWN else ""
        times = f"{few.ms:10.1f}{many.ms:10.1f}{few.cpu_ms:11.1f}{many.cpu_ms:11.1f}"
        click.echo(f"{ratios[name]:6.2f}{times}  {name}{why}")
    return [name for name, ratio in ratios.items() if ratio > MOST_RATIO and name not in GROWN]


def print_waits(waits, pupils, by_cpu):
    """Prints the slowest first, and gives those that miss the target."""
    click.echo(f"\n{pupils} pupils at one address open a page together, on the large site")
    click.echo(f"{'last ms':>8}{'CPU ms':>8}")
    times = {page: wait.for_page[by_cpu] for page, wait in waits.items()}
    for page in sorted(times, key=times.get, reverse=True):
        (ms, cpu_ms), coach_ms = waits[page]
        later = f"  (the last has the coach's part after {coach_ms:.0f} ms)" if coach_ms else ""
        click.echo(f"{ms:8.0f}{cpu_ms:8.0f}  {page}{later}")
    return [f"a class at {page}" for page, ms in times.items() if ms > MOST_MS_FOR_A_CLASS]


if __name__ == "__main__":
    main()
