"""The latest answers of the workers, so that a game's analysis is paid for once."""

MOST_BYTES = 32 * 2**20
_BYTES_AN_ENTRY = 200


class Answers:
    """Each is filed under a hash of its order, and so can never be stale."""

    def __init__(self) -> None:
        self._by_hash: dict[bytes, bytes] = {}
        self._bytes = 0

    def recall(self, key: bytes) -> bytes | None:
        if (answer := self._by_hash.pop(key, None)) is not None:
            self._by_hash[key] = answer  # which keeps the dictionary in order of last use
        return answer

    def keep(self, key: bytes, answer: bytes) -> None:
        if key not in self._by_hash:
            self._by_hash[key] = answer
            self._bytes += len(answer) + _BYTES_AN_ENTRY
        while self._bytes > MOST_BYTES:
            self._bytes -= len(self._by_hash.pop(next(iter(self._by_hash)))) + _BYTES_AN_ENTRY
