"""The log, as plain lines or as JSON. It holds no secret and no visitor's address."""

import json
import logging
from datetime import UTC, datetime

from aiohttp.http import HttpProcessingError


def set_up_logging(log_format: str) -> None:
    handler = logging.StreamHandler()
    plain = logging.Formatter("%(asctime)s %(levelname)s %(message)s")
    handler.setFormatter(_JsonLines() if log_format == "json" else plain)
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
