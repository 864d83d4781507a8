"""The answer that seats a client: the game's id, and the key to its seat."""

from aiohttp import web

from spit.server.http.guests import remember


def ticket(request: web.Request, game: str, key: str | None) -> web.Response:
    """Answers 201 with a new seat's key, or 200 with none for a seat that the guest had already.

    It sets the guest's cookie too. The key lets a browser that refuses cookies play all the same.
    """
    response = web.json_response({"game": game, "key": key}, status=201 if key else 200)
    remember(request, response)
    return response
