"""This worker's cache of recently used seats. A miss only costs a reload."""

from .seats import Seat

Key = tuple[str, str]  # race id, user id


class SeatCache:
    """A cache with two generations. A seat with no move for a whole generation is dropped."""

    def __init__(self) -> None:
        self._recent: dict[Key, Seat] = {}
        self._older: dict[Key, Seat] = {}

    def __len__(self) -> int:
        return len(self._recent.keys() | self._older.keys())

    def get(self, key: Key) -> Seat | None:
        return self._recent.get(key) or self._older.get(key)

    def put(self, key: Key, seat: Seat) -> None:
        if seat.state.is_over:
            self._recent.pop(key, None)
            self._older.pop(key, None)
        else:
            self._recent[key] = seat

    def put_if_absent(self, key: Key, seat: Seat) -> None:
        """Cache the seat unless `key` already has a recent entry. Any thread may call this."""
        self._recent.setdefault(key, seat)

    def clear(self) -> None:
        self._older, self._recent = {}, {}

    def age(self) -> None:
        self._older, self._recent = self._recent, {}
