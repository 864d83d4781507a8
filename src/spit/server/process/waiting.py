"""Waiting at the start for PostgreSQL. No port is open meanwhile, so a proxy tries another node."""

import logging
import time
from itertools import count
from pathlib import Path

from spit.server.config import StartError
from spit.store.database import Database
from spit.store.errors import StoreError, Unreachable

TRY_EVERY_S = 1

log = logging.getLogger(__name__)


def await_database(data: Path, url: str) -> None:
    """A wrong name or password is not waited for."""
    for attempt in count():
        try:
            Database(data, url).close()
            return
        except Unreachable as error:
            if attempt == 0:
                log.error("%s Waiting for it.", error, extra={"event": "awaiting_database"})
        except StoreError as error:
            raise StartError(str(error)) from None
        time.sleep(TRY_EVERY_S)
