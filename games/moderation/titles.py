"""Removing the titles that people give to their series, contests and apps."""

from collections.abc import Callable, Iterator
from itertools import islice
from operator import attrgetter
from typing import Any

from django.db import transaction

from games.accounts.titles import TitledModel, titled_models
from games.models import Sanction, User

from . import audit
from .actions import forbid_name

_MAX_LISTED = 20


def given_by(user: User) -> dict[str, str]:
    """Return the latest distinct titles that the user gave to things such as series and apps.

    The result is a dict of {id of one row that has the title: title}.
    """
    rows = sorted((row for _, row in _rows_of(user)), key=attrgetter("created_at"), reverse=True)
    ids = {row.name: row.pk for row in rows}
    return {key: title for title, key in islice(ids.items(), _MAX_LISTED)}


def remove(title: str, user: User, moderator: User, reason: str) -> None:
    """Remove a title from everything of this user's that has it, and forbid its reuse."""
    with transaction.atomic():
        forbid_name(title)
        for kind, row in _rows_of(user):
            if row.name == title:
                _remove(kind, row, moderator, reason)


def remove_if(is_unwanted: Callable[[str], bool]) -> None:
    for kind in titled_models:
        titles = list(kind.rows().values_list("pk", "name"))
        for row in kind.rows().filter(pk__in=[key for key, title in titles if is_unwanted(title)]):
            _remove(kind, row, None, "")


def _rows_of(user: User) -> Iterator[tuple[TitledModel, Any]]:
    return (
        (kind, row) for kind in titled_models for row in kind.rows().filter(**{kind.owner: user})
    )


def _remove(kind: TitledModel, row: Any, moderator: User | None, reason: str) -> None:
    with transaction.atomic():
        if kind.model.objects.filter(pk=row.pk, name=row.name).update(name=kind.placeholder):
            audit.record(
                Sanction.Kind.RETITLE,
                getattr(row, kind.owner),
                moderator,
                "title_removed",
                reason,
                removed=row.name,
                by_word_list=not moderator,
            )
            kind.announce(row)
