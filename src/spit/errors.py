"""The two errors that any package may raise: one for a request, and one for a command."""

_CODES = {
    400: (
        *("malformed", "bad_rules", "illegal_record", "too_long", "is_label", "is_struck"),
        *("site_name_too_long", "notice_too_long", "notice_too_tall"),
        *("link_not_https", "not_a_link", "link_too_long"),
    ),
    403: (
        *("wrong_origin", "barred", "daily_private", "not_host"),
        *("removed", "locked", "no_bots", "not_organiser", "not_entered", "wrong_link"),
    ),
    404: (
        *("not_found", "no_player", "no_such_game", "no_such_code", "no_such_link"),
        *("no_such_challenge", "no_such_tournament", "no_such_friend"),
    ),
    409: (
        *("in_a_game", "seat_taken", "is_tournament", "finished_elsewhere", "friends_full"),
        *(
            "too_few",
            "tournament_full",
            "started",
            "over",
            "not_over",
            "no_such_player",
            "not_asking",
        ),
    ),
    410: ("damaged",),
    413: ("too_large",),
    429: (
        *("too_fast", "too_many_codes", "too_many_sockets"),
        *("too_many_tournaments", "too_many_calls"),
    ),
    503: ("server_full", "not_saved"),
}
STATUSES = {code: status for status, codes in _CODES.items() for code in codes}
"""The HTTP status of each code. Where a page shows a refusal, its words are `refusal.CODE`."""


class RequestError(Exception):
    """A refusal. server/http/error_pages.py turns it into JSON or a page."""

    def __init__(self, code: str, detail: str = "") -> None:
        super().__init__(code)
        self.code, self.detail, self.status = code, detail, STATUSES[code]


class Failure(Exception):
    """Its message names the cause and what to do, so a command prints that and no traceback."""
