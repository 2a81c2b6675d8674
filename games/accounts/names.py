"""Validating and generating the names of players, series, contests and apps."""

import secrets
import unicodedata
from contextlib import suppress

from django.db.models import Q
from django.utils.translation import gettext, gettext_lazy

from games.errors import Invalid, NameTaken
from games.infra.operator_files import UnreadableFile
from games.models import RemovedName, User
from games.models.lookalikes import digests_of, look_alike, outline_of, outlines_of
from games.models.users import MAX_NAME_LENGTH, handle_for, handles_for, is_invisible

from . import wordlist

# Control characters, surrogates, line breaks, and bidi marks that would reorder surrounding text.
_BANNED_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
_BANNED_DIRECTIONS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}

PLACEHOLDER_PREFIX = "Player #"
# Translators: These make guests' names. Any adjective must fit any animal, in at most 19 letters.
_MOODS = gettext_lazy("Bold Brisk Calm Deft Eager Keen Lucky Merry Nimble Quick Sly Witty")
# Translators: Choose your own animals, all of the gender that the adjectives have.
_ANIMALS = gettext_lazy("Badger Crane Finch Fox Hare Heron Lynx Marten Otter Owl Stoat Wren")


def clean_name(text: str, max_length: int = MAX_NAME_LENGTH) -> str:
    """Trim and normalize a name, raising Invalid for a bad length or bad characters."""
    name = unicodedata.normalize("NFC", text.strip())
    if not 1 <= len(name) <= max_length:
        raise Invalid(
            {"name": [gettext("A name is 1 to %(limit)s characters long.") % {"limit": max_length}]}
        )
    if any(_is_banned(char) for char in name):
        raise Invalid(
            {"name": [gettext("A name cannot hold control characters or broken Unicode.")]}
        )
    if not any(_is_visible(char) for char in name):
        raise Invalid({"name": [gettext("A name needs at least one visible character.")]})
    return name


def clean_public_name(text: str, max_length: int) -> str:
    """Clean a name or title that others will see, rejecting blocked words and removed names."""
    name = clean_name(text, max_length)
    if wordlist.is_blocked(name):
        raise Invalid({"name": [gettext("This site does not allow that name. Choose another.")]})
    if RemovedName.objects.filter(pk__in=digests_of(name)).exists():
        raise Invalid({"name": [gettext("A moderator has removed that name. Choose another.")]})
    return name


def clean_display_name(text: str, max_length: int = MAX_NAME_LENGTH) -> str:
    """Clean a player's or an app's name, also rejecting names that impersonate the site."""
    if wordlist.is_reserved(clean_name(text, max_length)):
        raise Invalid(
            {"name": [gettext("That name could be taken for the site's own. Choose another.")]}
        )
    return clean_public_name(text, max_length)


def guest_columns(name: str) -> dict[str, str]:
    """Return the User field values for a guest with this name, or raise NameTaken.

    Call this while holding the "names" lock.
    """
    if _lookalike_account(name):
        raise NameTaken(
            gettext("An account has that name, or one very like it. Choose another, or sign in.")
        )
    return {"name": name, "outline": outline_of(name), "listed_name": ""}


def account_columns(name: str, owner: User | None) -> dict[str, str]:
    """Return the User field values for an account with this name, or raise NameTaken.

    Call this while holding the "names" lock.
    """
    if other := _lookalike_account(name, exclude=owner):
        if other.handle in handles_for(name):
            raise NameTaken
        raise NameTaken(gettext("That name looks too like another account's. Choose another."))
    return {
        "name": name,
        "handle": handle_for(name),
        "outline": outline_of(name),
        "listed_name": "",
    }


def _lookalike_account(name: str, exclude: User | None = None) -> User | None:
    """Return an account whose display name or sign-in handle looks like this name, if any."""
    similar = Q(outline__in=outlines_of(name), handle__isnull=False) | Q(handle=handle_for(name))
    for other in User.objects.filter(similar).exclude(pk=exclude.pk if exclude else None):
        if look_alike(name, other.name) or look_alike(name, other.handle or ""):
            return other
    return None


def lookalike_guests(name: str) -> list[User]:
    guests = User.objects.filter(outline__in=outlines_of(name), handle=None).only("name", "handle")
    return [guest for guest in guests if look_alike(name, guest.name)]


def placeholder_name(user: User) -> str:
    return PLACEHOLDER_PREFIX + user.id[:5]


def clean_title(text: str | None, max_length: int) -> str:
    """Clean the optional title of a series or a contest. Return "" if it is blank."""
    return clean_public_name(text, max_length) if text and text.strip() else ""


def random_name() -> str:
    mood, animal = secrets.choice(_MOODS.split()), secrets.choice(_ANIMALS.split())
    return gettext("%(adjective)s %(animal)s") % {"adjective": mood, "animal": animal}


def random_guest_columns(guest: User) -> dict[str, str]:
    """Return the field values for a random guest name. Call it under the "names" lock."""
    for tries in range(6):
        # Later tries add a number, since accounts may have taken every plain name.
        number = f" {100 + secrets.randbelow(900)}" if tries > 2 else ""
        with suppress(Invalid, NameTaken, UnreadableFile):
            return guest_columns(clean_public_name(random_name() + number, MAX_NAME_LENGTH))
    return {"name": placeholder_name(guest)}


def _is_banned(char: str) -> bool:
    return (
        unicodedata.category(char) in _BANNED_CATEGORIES
        or unicodedata.bidirectional(char) in _BANNED_DIRECTIONS
    )


def _is_visible(char: str) -> bool:
    return unicodedata.category(char)[0] not in "MZ" and not is_invisible(char)
