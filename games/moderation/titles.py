"""Removing the titles that people give to their series, contests and apps."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from django.db.models import QuerySet

from games.infra.db import writing
from games.models import App, Contest, Sanction, Series, User
from games.modes.contest import news as contest_news
from games.modes.series import news as series_news

from . import audit


class _Titled(NamedTuple):
    model: Any  # its title is its `name`
    owner: str
    stand_in: str = ""
    announce: Callable[[Any], None] = lambda row: None

    def rows(self) -> QuerySet[Any]:
        rows: QuerySet[Any] = self.model.objects.exclude(name=self.stand_in)
        return rows.select_related(self.owner)


_TITLED = [
    _Titled(Series, "host", announce=series_news.post_news),
    _Titled(Contest, "host", announce=contest_news.post_news),
    _Titled(App, "owner", stand_in="An unnamed app"),
]


def given_by(user: User) -> list[str]:
    return [row.name for _, row in _rows_of(user)]


def remove_all_of(user: User, moderator: User, reason: str) -> None:
    for kind, row in _rows_of(user):
        _remove(kind, row, moderator, reason)


def remove_if(is_unwanted: Callable[[str], bool], reason: str) -> None:
    for kind in _TITLED:
        titles = list(kind.rows().values_list("pk", "name"))
        for row in kind.rows().filter(pk__in=[key for key, title in titles if is_unwanted(title)]):
            _remove(kind, row, None, reason)


def _rows_of(user: User) -> Iterator[tuple[_Titled, Any]]:
    return ((kind, row) for kind in _TITLED for row in kind.rows().filter(**{kind.owner: user}))


def _remove(kind: _Titled, row: Any, moderator: User | None, reason: str) -> None:
    with writing():
        if kind.model.objects.filter(pk=row.pk, name=row.name).update(name=kind.stand_in):
            done = f"The title “{row.name}” was removed from your {kind.model._meta.verbose_name}."
            audit.record(Sanction.Kind.RETITLE, getattr(row, kind.owner), moderator, done, reason)
            kind.announce(row)
