"""Prometheus metrics, on a port of their own. They are read when asked for, not on a move."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from functools import partial

from aiohttp import web
from prometheus_client import CollectorRegistry, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from spit.server.cluster.node import CLUSTER
from spit.server.play.matchmaker import MATCHMAKER
from spit.server.routes.health import unreadiness
from spit.server.site import SITE

_LOOK_EVERY_S = 0.1
_DELAYS_S = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1)


def metrics_app(game: web.Application) -> web.Application:
    registry = CollectorRegistry()
    registry.register(_Readings(game))
    ProcessCollector(registry=registry)

    async def metrics(_: web.Request) -> web.Response:
        headers = {"Content-Type": "text/plain; version=0.0.4; charset=utf-8"}
        return web.Response(body=generate_latest(registry), headers=headers)

    app = web.Application()
    app.router.add_get("/metrics", metrics)
    app.cleanup_ctx.append(partial(_watch_the_loop, registry))
    return app


async def _watch_the_loop(registry: CollectorRegistry, _: web.Application) -> AsyncIterator[None]:
    about = "How late a timer runs. A move waits about as long."
    delays = Histogram("spit_loop_delay_seconds", about, buckets=_DELAYS_S, registry=registry)

    async def watch() -> None:
        now = asyncio.get_running_loop().time
        while True:
            due = now() + _LOOK_EVERY_S
            await asyncio.sleep(_LOOK_EVERY_S)
            delays.observe(max(now() - due, 0))

    watching = asyncio.create_task(watch())
    yield
    watching.cancel()


class _Readings(Collector):
    def __init__(self, game: web.Application) -> None:
        self._site, self._matchmaker = game[SITE], game[MATCHMAKER]
        self._cluster = game.get(CLUSTER)

    def collect(self) -> Iterator[Metric]:
        site, journal, cluster = self._site, self._site.journal, self._cluster
        gauges = [
            ("ready", "1 while /readyz answers 200.", unreadiness(site) is None),
            ("tables", "Tables in memory.", len(site.tables)),
            ("max_tables", "The cap on new games.", site.config.max_tables),
            ("sockets", "Open sockets.", len(site.sockets)),
            ("seekers", "Players waiting for a quick match.", len(self._matchmaker)),
            ("unsaved_tables", "Tables with moves that are not stored yet.", journal.backlog),
        ]
        if cluster:
            nodes = len(cluster.membership.others) + 1
            gauges.append(("nodes", "Nodes in the cluster, as this one sees it.", nodes))
            gauges.append(
                ("relayed_sockets", "Sockets carried to an owner.", cluster.relays.total())
            )
        if cluster and cluster.valkey:
            gauges.append(("valkey_up", "1 while Valkey answers.", cluster.valkey.is_up))
        for name, about, value in gauges:
            yield GaugeMetricFamily(f"spit_{name}", about, value)

        for name, about, value in (
            ("actions", "Actions stored while their games went on.", journal.written["actions"]),
            ("results", "Games that have ended.", journal.written["results"]),
            ("stale_writes", "Writes refused after a takeover.", journal.written["refused"]),
        ):
            yield CounterMetricFamily(f"spit_{name}", about, value)
        refusals = CounterMetricFamily("spit_refusals", "Requests turned away.", labels=["code"])
        for code, count in site.refusals.items():
            refusals.add_metric([code], count)
        yield refusals
