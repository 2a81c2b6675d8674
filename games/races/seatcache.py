"""The seats that this worker has lately judged moves for. One that is gone costs a reload."""

from .seats import Seat

Key = tuple[str, str]  # race id, user id


class SeatCache:
    """Two generations: a seat that sees no move for a whole generation is dropped."""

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
        """Safe in any thread."""
        self._recent.setdefault(key, seat)

    def clear(self) -> None:
        self._older, self._recent = {}, {}

    def age(self) -> None:
        self._older, self._recent = self._recent, {}
