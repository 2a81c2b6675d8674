"""Applying the operator's word list to existing names and titles when the list changes."""

import logging
from functools import partial

from django.db import transaction
from django.db.models import F
from django.db.models.fields.json import KT

from games.accounts import wordlist
from games.accounts.names import placeholder_name
from games.infra import operator_files
from games.models import Game, Sanction, User

from . import actions, audit, titles

logger = logging.getLogger(__name__)

_applied_words = ""  # This starts empty, so a server without the file restores no names.


def apply_word_list_if_changed() -> None:
    global _applied_words
    try:
        words = operator_files.read_text(wordlist.FILE) or ""
    except operator_files.UnreadableFile:
        return  # The error is already logged. Hidden names stay hidden.
    if words != _applied_words:
        apply_word_list(words)
        _applied_words = words


def apply_word_list(words: str) -> None:
    """Remove names and titles that match the list, and restore names that no longer do."""
    for line, entry in wordlist.useless_entries(words):
        logger.warning(
            "%s, line %d: %r can match no name. An entry needs letters, and at most %d.",
            wordlist.FILE, line, entry, wordlist.MAX_ENTRY_LENGTH,
        )  # fmt: skip
    is_blocked = partial(wordlist.has_word_from, words)
    people = User.objects.undeleted().filter(house_level=None)
    last_id = ""
    while batch := list(people.filter(pk__gt=last_id).order_by("pk")[:500]):
        last_id = batch[-1].pk
        for user in batch:
            if user.listed_name and not is_blocked(user.listed_name):
                _restore_name(user)
            elif (
                not user.listed_name
                and user.name != placeholder_name(user)
                and is_blocked(user.name)
            ):
                actions.remove_name(user, None)
    for user_id in {user_id for user_id, name in _earlier_names() if is_blocked(name)}:
        for user in people.filter(pk=user_id):
            actions.replace_name(user, user.name)
    titles.remove_if(is_blocked)


def _earlier_names() -> list[tuple[str, str]]:
    """Return (user id, name) for each former name that past results still show."""
    results = Game.objects.filter(place__isnull=False).annotate(shown=KT("user_at_finish__name"))
    renamed = results.exclude(shown=F("user__name")).order_by()
    return list(renamed.values_list("user", "shown").distinct())


def _restore_name(user: User) -> None:
    with transaction.atomic():
        if actions.replace_name(user, user.listed_name, listed_name=""):
            audit.dismiss_notices(user, Sanction.Kind.RENAME)
            audit.record(Sanction.Kind.RENAME, user, None, "name_restored", shown_as=user.name)
