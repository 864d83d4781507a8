"""The names of the backups in a folder, and deleting the daily ones that are past their time."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

from spit.store.errors import StoreError

_BY_HAND = "spit-%Y%m%d-%H%M%S.sqlite3"
_DAILY = "spit-daily-%Y%m%d-%H%M%S.sqlite3"
_LEEWAY = timedelta(hours=2)
"""Timers drift and clocks change, and neither must keep a backup for a day more."""


def dated_name(now: datetime, is_daily: bool) -> str:
    return now.astimezone(UTC).strftime(_DAILY if is_daily else _BY_HAND)


def delete_old(folder: Path, now: datetime, days: int) -> list[Path]:
    """Deletes the daily backups that are `days` old, by their names, and gives their paths."""
    before = now - timedelta(days) + _LEEWAY
    try:
        old = [file for file in sorted(folder.iterdir()) if _is_daily_from(file, before)]
        for file in old:
            file.unlink(missing_ok=True)
    except OSError as error:
        raise StoreError(f"cannot delete old backups: {error.filename}: {error.strerror}") from None
    return old


def _is_daily_from(file: Path, before: datetime) -> bool:
    try:
        taken = datetime.strptime(file.name, _DAILY).replace(tzinfo=UTC)
    except ValueError:
        return False
    is_ours = file.name == dated_name(taken, True) and file.is_file() and not file.is_symlink()
    return is_ours and taken <= before
