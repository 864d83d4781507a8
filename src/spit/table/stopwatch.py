"""A game's own time, which leaves pauses out."""


class Stopwatch:
    def __init__(self, elapsed_ms: float = 0) -> None:
        self._elapsed = elapsed_ms
        self._since: float | None = None

    def start(self, now: float) -> None:
        if self._since is None:
            self._since = now

    def stop(self, now: float) -> None:
        if self._since is not None:
            self._elapsed += now - self._since
            self._since = None

    def read(self, now: float) -> int:
        """The whole milliseconds for which it has run."""
        return int(self._elapsed if self._since is None else self._elapsed + (now - self._since))
