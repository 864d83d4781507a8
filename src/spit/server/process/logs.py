"""The log, as plain lines or as JSON. It holds no secret and no visitor's address."""

import json
import logging
from datetime import UTC, datetime

from aiohttp.http import HttpProcessingError

_REPEAT_AFTER_S = 60


def set_up_logging(log_format: str) -> None:
    handler = logging.StreamHandler()
    plain = logging.Formatter("%(asctime)s %(levelname)s %(message)s")
    handler.setFormatter(_JsonLines() if log_format == "json" else plain)
    handler.addFilter(_SeldomRepeated())
    logging.basicConfig(handlers=[handler])
    logging.getLogger("spit").setLevel(logging.INFO)
    logging.getLogger("aiohttp.server").addFilter(_without_the_visitor)
    logging.getLogger("aiohttp.websocket").setLevel(logging.ERROR)


def _without_the_visitor(record: logging.LogRecord) -> bool:
    """Blanks aiohttp's error lines, which can quote an address or a cookie."""
    error = record.exc_info[1] if record.exc_info else None
    record.msg, record.args = "A request failed.", ()
    record.event = "request_failed"
    return not isinstance(error, HttpProcessingError | ConnectionError)


class _SeldomRepeated(logging.Filter):
    """Keeps a shortage, which every request may meet, from filling the log."""

    def __init__(self) -> None:
        super().__init__()
        self._told_at: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if getattr(record, "event", None) == "ran_out":
            if abs(record.created - self._told_at.get(record.msg, 0)) < _REPEAT_AFTER_S:
                return False
            self._told_at[record.msg] = record.created
        return True


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "event": getattr(record, "event", "error"),
            "message": record.getMessage(),
        }
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line)
