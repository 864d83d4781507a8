"""A real server on a machine with few open files, with two networks, or with Windows."""

import asyncio
import json
import signal
import socket
import struct
from contextlib import AsyncExitStack, ExitStack, contextmanager
from http.client import HTTPConnection
from urllib.request import urlopen

import pytest
from aiohttp import ClientSession, CookieJar
from yarl import URL

from spit.server.config import StartError
from spit.server.process.run import listen_on_each
from tests.support.client import Client
from tests.support.machines import command_on
from tests.support.process import serving
from tests.support.visits import result_of

PUPILS = 100


@pytest.fixture
def server_on(tmp_path):
    @contextmanager
    def start(*traits, flags=(), **limits):
        arguments = ("serve", "--port", 0, "--data", tmp_path, "--log-format", "json", *flags)
        with serving(*arguments, command=command_on(*traits, **limits)) as (process, url):
            yield process, URL(url)

    return start


def log_in(capfd):
    lines = map(json.loads, capfd.readouterr().err.splitlines())
    return [(line["event"], line["message"]) for line in lines]


def visit(url, source="127.0.0.1"):
    """A connection that has had an answer, and stays open."""
    connection = HTTPConnection(url.host, url.port, 30, (source, 0))
    connection.request("GET", "/healthz")
    assert connection.getresponse().read()
    return connection


async def enter(url, code, stack):
    """A pupil's browser: five connections that loaded the page, and the tournament's socket."""
    http = await stack.enter_async_context(ClientSession(url, cookie_jar=CookieJar(unsafe=True)))
    (await http.post("/api/tournaments/join", json={"code": code}, raise_for_status=True)).close()
    for _ in range(5):
        stack.callback((await asyncio.to_thread(visit, url)).close)
    return http


async def take_part(http, hall):
    """Plays each game out, until the tournament is over. Gives the results."""
    games = []
    async for frame in hall:
        if (message := frame.json())["type"] == "next":
            games.append(asyncio.create_task(play(http, message)))
        elif message.get("stage") == "over":
            return await asyncio.gather(*games)
    raise AssertionError("the tournament's socket was closed")


async def play(http, ticket):
    seat = await Client.sit(http, {"game": ticket["game"], "key": ticket["key"]})
    while seat.update["phase"] != "race":
        await seat.next("update")
    if seat.welcome["seat"] == 1:
        await seat.ask("play", stack=0, card="7C")
    else:
        while not seat.update.get("accepted"):
            await seat.next("update")
        await seat.ask("play", stack=1, card="8H")
        await seat.ask("play", stack=0, card="7H")
    result = await result_of(seat)
    await seat.socket.close()
    return result


@pytest.mark.parametrize(
    ("terms", "most_files"),
    [
        ({"minutes": 0.03}, None),
        pytest.param({"format": "knockout"}, None, marks=pytest.mark.soak),
        pytest.param({"format": "knockout"}, 512, marks=pytest.mark.soak),
    ],
    ids=["one game each", "a knockout", "a knockout under a hard limit of 512"],
)
async def test_100_pupils_finish_a_tournament_on_a_macs_256_files(
    server_on, capfd, terms, most_files
):
    with server_on("short_games", files=256, most_files=most_files) as (_, url):
        async with AsyncExitStack() as stack:
            teacher = ClientSession(url, cookie_jar=CookieJar(unsafe=True), raise_for_status=True)
            await stack.enter_async_context(teacher)
            id, code = (await (await teacher.post("/api/tournaments", json=terms)).json()).values()
            pupils = []
            for _ in range(PUPILS):
                http = await enter(url, code, stack)
                hall = await http.ws_connect(f"/ws/tournament?id={id}&brief")
                pupils.append(asyncio.create_task(take_part(http, hall)))
            await teacher.post(f"/api/tournaments/{id}/start")
            results = await asyncio.gather(*pupils)
            standings = await (await teacher.get(f"/tournaments/{id}/standings.json")).json()
    assert all(results)
    assert {(each["winner"], each["reason"]) for own in results for each in own} == {(0, "cards")}
    assert (standings["stage"], len(standings["players"])) == ("over", PUPILS)
    assert sum(row["games"] for row in standings["players"]) == sum(map(len, results))
    assert {event for event, _ in log_in(capfd)} == ({"ran_out"} if most_files else set())


@pytest.mark.parametrize(
    ("traits", "sent", "logged"),
    [
        ((), b"", "room for 168 connections"),
        ((), b"POST /report HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n", "room for 168"),
        (("leaking_files",), b"GET / HT", "Too many open files"),
    ],
    ids=["idle", "half-sent", "with the files gone elsewhere"],
)
def test_one_address_with_every_file_shuts_nobody_out_and_is_logged_once(
    server_on, capfd, traits, sent, logged
):
    with server_on(*traits, files=256, most_files=256) as (_, url), ExitStack() as held:
        earlier = visit(url, "127.0.0.2")
        for _ in range(300):
            held.enter_context(socket.create_connection((url.host, url.port))).sendall(sent)
        visit(url, "127.0.0.3").close()
        visit(url).close()
        earlier.request("GET", "/healthz")
        assert earlier.getresponse().status == 200
    ((event, message),) = log_in(capfd)
    assert (event, logged in message) == ("ran_out", True)


def test_on_windows_a_client_that_resets_before_it_is_accepted_closes_no_port(server_on):
    with server_on("windows") as (process, url):
        process.send_signal(signal.SIGSTOP)
        with socket.create_connection((url.host, url.port)) as hasty:
            hasty.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        process.send_signal(signal.SIGCONT)
        assert urlopen(str(url / "rules"), timeout=30).status == 200


def test_lan_answers_on_the_network_that_it_names_and_on_loopback_and_on_no_other(server_on):
    with server_on("two_networks", flags=["--lan"]) as (process, url):
        named = URL(process.stdout.readline().split()[-1])
        assert (url.host, named) == ("127.0.0.1", url.with_host("127.0.0.2"))
        for each in (url, named):
            visit(each).close()
        with pytest.raises(ConnectionRefusedError):
            visit(url.with_host("127.0.0.3"))


def test_a_port_that_is_busy_on_one_network_is_given_up_on_both():
    with socket.create_server(("127.0.0.2", 0)) as busy:
        hosts, port = ["127.0.0.1", "127.0.0.2"], busy.getsockname()[1]
        with pytest.raises(StartError, match=f"port {port} is already in use"):
            listen_on_each(hosts, port, or_any_port=False)
        first, second = listen_on_each(hosts, port, or_any_port=True)
    with first, second:
        assert first.getsockname()[1] == second.getsockname()[1] != port
