"""Passes each move to both seats on bare aiohttp, and does nothing else."""

import socket
from collections import defaultdict

import uvloop
from aiohttp import web

tables = defaultdict(list)


async def relay(request):
    seat = web.WebSocketResponse(compress=False)
    await seat.prepare(request)
    table = tables[request.match_info["table"]]
    table.append(seat)
    try:
        async for message in seat:
            for each in table:
                await each.send_str(message.data)
    finally:
        table.remove(seat)
    return seat


if __name__ == "__main__":
    app = web.Application()
    app.router.add_get("/{table}", relay)
    listener = socket.create_server(("127.0.0.1", 0), backlog=1024)
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
    web.run_app(app, sock=listener, loop=uvloop.new_event_loop(), access_log=None, print=None)
