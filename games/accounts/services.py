"""Creating guests, registering accounts, renaming users and saving their preferences."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import IntegrityError
from django.db.models import Q
from django.utils.translation import gettext

from games import clock
from games.errors import Forbidden, Invalid, NameTaken
from games.infra.languages import supported_language
from games.infra.limits import windows
from games.infra.locks import named_lock
from games.models import User
from games.words.dates import format_day

from .events import guests_marked, registering_user, registration_lock, user_renamed
from .names import (
    account_columns,
    clean_display_name,
    guest_columns,
    lookalike_guests,
    random_guest_columns,
)
from .namesakes import marked_name
from .signin import hash_password

RENAME_EVERY = timedelta(days=30)


def create_guest(name: str | None = None) -> User:
    name = None if name is None else clean_display_name(name)
    guest = User()
    guest.set_unusable_password()
    with _names_lock():
        columns = random_guest_columns(guest) if name is None else guest_columns(name)
        for column, value in columns.items():
            setattr(guest, column, value)
        guest.save(force_insert=True)
    return guest


def rename(user: User, name: str) -> User:
    """Rename a user. An account signs in with the new name from then on."""
    name = clean_display_name(name)
    windows.RENAMES.spend(user.id)
    with _names_lock():
        user.refresh_from_db(fields=["name", "handle", "renamed_at"])
        if name == user.name:
            return user
        if user.guest:
            columns: dict[str, Any] = guest_columns(name)
        elif allowed_at := next_rename_at(user):
            raise Forbidden(
                gettext("An account can be renamed once in 30 days: next on %(day)s.")
                % {"day": format_day(allowed_at)}
            )
        else:
            columns = account_columns(name, user) | {"renamed_at": clock.now()}
            _mark_guests_named(name, exclude=user)
        User.objects.filter(pk=user.pk, is_active=True).update(**columns)
    user.refresh_from_db()
    user_renamed.announce(user=user)
    return user


def next_rename_at(user: User) -> datetime | None:
    """Return when the account may next be renamed, or None if it may be renamed now."""
    allowed_at = user.renamed_at and user.renamed_at + RENAME_EVERY
    return allowed_at if allowed_at and allowed_at > clock.now() else None


def register(name: str, password: str, *, bot: bool = False, caller: User | None = None) -> User:
    """Create an account. If `caller` is a guest, convert them, keeping their id and races."""
    name, hashed = clean_display_name(name), hash_password(password)
    # Take these locks before the user's row, since their holder may need that row to commit.
    with _names_lock(), registration_lock(caller.pk) if caller else nullcontext():
        account = {**account_columns(name, None), "bot": bot, "password": hashed}
        _mark_guests_named(name, exclude=caller)
        if not (caller and caller.guest):
            return User.objects.create(**account)
        if not User.objects.filter(pk=caller.pk, handle=None).update(**account):
            raise Forbidden(gettext("You have registered already."))
        registering_user.send(User, user=caller)
    caller.refresh_from_db()
    user_renamed.announce(user=caller)
    return caller


def _mark_guests_named(name: str, exclude: User | None) -> None:
    """Add an id suffix to guests whose name looks like an account's, to prevent impersonation."""
    # There may be thousands, so use one UPDATE, and announce only those online or in a live race.
    ids = [guest.pk for guest in lookalike_guests(name) if guest != exclude]
    if not ids:
        return
    guests = User.objects.filter(pk__in=ids)
    guests.update(name=marked_name(), outline="")
    guests_marked.send(sender=None, user_ids=ids)
    for guest in guests.filter(
        Q(presences__isnull=False) | Q(games__race__due__isnull=False)
    ).distinct():
        user_renamed.announce(user=guest)


@contextmanager
def _names_lock() -> Iterator[None]:
    """Hold the "names" lock, and turn a uniqueness violation into NameTaken."""
    try:
        with named_lock("names"):
            yield
    except IntegrityError:
        raise NameTaken from None


def set_preferences(user: User, **choices: Any) -> User:
    if "language" in choices:
        choices["language"] = _clean_language(choices["language"])
    for name, choice in choices.items():
        setattr(user, name, choice)
    user.save(update_fields=list(choices))
    return user


def _clean_language(code: str | None) -> str:
    """Return the site's language for a code such as "es-MX", or "" to follow the browser."""
    if code and code.strip() and not supported_language(code):
        choices = ", ".join(dict(settings.LANGUAGES))
        raise Invalid({"language": [gettext("Must be one of %(choices)s.") % {"choices": choices}]})
    return supported_language(code) or ""
