"""Kinds of series. A feature above the modes registers one to run series in its own way."""

from collections.abc import Collection
from datetime import datetime
from typing import ClassVar

from games.engine.views import Json
from games.models import User
from games.notices.kinds import Subject

from .models import Series


class SeriesKind:
    """The rules of an ordinary series, which its host runs and anyone with its link may see."""

    name: ClassVar[str] = Series.ORDINARY  # also the kind of its rounds, which need a `Policy`
    admits_latecomers = False  # if false, they must ask the host
    ends_with_its_host = True  # when the host is banned or deleted
    replays_after_the_end = True  # whether a round that is voided after the end is played again

    def readers(self, series: Series) -> Collection[str] | None:
        """Return the ids of the users who may see the series, or None if anyone may."""
        return None

    def may_host(self, series: Series, user: User) -> bool:
        return user.id == series.host_id

    def check_entry(self, series: Series, user: User) -> None:
        """Raise if this user may not play in the series."""

    def check_change(self, series: Series) -> None:
        """Raise if the series' name and time may not be changed."""

    def next_round_at(self, series: Series) -> datetime | None:
        """Return when a round that opens now starts by itself, or None if the host starts it."""
        return None

    def second_chance_at(self, series: Series, misses: int) -> datetime | None:
        """Return when to try a later round again that nobody was ready for, or None to stop.

        `misses` is how many times in a row that has happened.
        """
        return None

    def notice_subject(self, series: Series, usual: Subject) -> Subject:
        """Return the title and link that notices use for the series."""
        return usual

    def post_bulletins(self, series: Series) -> None:
        """Notify event sockets of whatever else has changed with the series."""

    def describe(self, series: Series) -> Json:
        """Return the fields that this kind adds to the series' JSON."""
        return {}


_kinds: dict[str, SeriesKind] = {SeriesKind.name: SeriesKind()}


def register_kind(kind: type[SeriesKind]) -> type[SeriesKind]:
    _kinds[kind.name] = kind()
    return kind


def kind_of(series: Series) -> SeriesKind:
    return _kinds[series.kind]
