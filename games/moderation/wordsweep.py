"""Applying the operator's word list to the names that there are already."""

from django.conf import settings
from django.db.models import Q

from games.accounts import wordlist
from games.accounts.events import user_renamed
from games.infra import operator_files
from games.infra.db import in_background, writing
from games.infra.loops import repeat
from games.models import Sanction, User

from . import actions, audit


async def apply_word_list_forever() -> None:
    applied = ""  # so a machine that has never had the file gives no names back

    def apply_if_changed() -> None:
        nonlocal applied
        words = operator_files.read_text(wordlist.FILE) or ""
        if words != applied:
            apply_word_list(words)
            applied = words

    await repeat(lambda: in_background(apply_if_changed), settings.WAITS.lost_event_sweep)


def apply_word_list(words: str) -> None:
    """Hide the names that it has a word of, and give back those that it no longer has."""
    people = User.objects.filter(Q(is_active=True) | Q(banned=True), house_level=None).order_by(
        "pk"
    )
    last_id = ""
    while batch := list(people.filter(pk__gt=last_id)[:500]):
        last_id = batch[-1].pk
        for user in batch:
            is_blocked = wordlist.has_word_from(words, user.listed_name or user.name)
            if is_blocked and not user.listed_name:
                actions.take_name(user, None, "this site does not allow it.", by_word_list=True)
            elif user.listed_name and not is_blocked:
                _give_back(user)


def _give_back(user: User) -> None:
    with writing():
        hidden = User.objects.filter(pk=user.pk, listed_name=user.listed_name)
        if hidden.update(name=user.listed_name, listed_name=""):
            audit.retire(user, Sanction.Kind.RENAME)
            audit.record(
                Sanction.Kind.RENAME, user, None, f"You are shown as {user.listed_name} again."
            )
            user_renamed.announce(user=user)
