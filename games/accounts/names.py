"""What a player may be called."""

import secrets
import unicodedata

from games.errors import Invalid, NameTaken
from games.models import Sanction, User
from games.models.lookalikes import look_alike, outline_of
from games.models.users import MAX_NAME_LENGTH, handle_for, is_invisible

from . import wordlist

# Controls, broken Unicode and line breaks, and the marks that would reorder the text around a name.
_BANNED_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
_BANNED_DIRECTIONS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}

_REMOVED = {"name": ["A moderator has removed that name. Choose another."]}
STAND_IN = "Player #"
_MOODS = "Bold Brisk Calm Deft Eager Keen Lucky Merry Nimble Quick Sly Witty"
_ANIMALS = "Badger Crane Finch Fox Hare Heron Lynx Marten Otter Owl Stoat Wren"


def clean_name(text: str, longest: int = MAX_NAME_LENGTH) -> str:
    name = unicodedata.normalize("NFC", text.strip())
    if not 1 <= len(name) <= longest:
        raise Invalid({"name": [f"A name is 1 to {longest} characters long."]})
    if any(_is_banned(char) for char in name):
        raise Invalid({"name": ["A name cannot hold control characters or broken Unicode."]})
    if not any(_is_visible(char) for char in name):
        raise Invalid({"name": ["A name needs at least one visible character."]})
    return name


def clean_player_name(text: str) -> str:
    name = clean_name(text)
    if wordlist.is_reserved(name):
        raise Invalid({"name": ["That name could be taken for the site's own. Choose another."]})
    if wordlist.is_blocked(name):
        raise Invalid({"name": ["This site does not allow that name. Choose another."]})
    return name


def account_columns(name: str, owner: User | None) -> dict[str, str]:
    """What makes a name an account's. Call it under the lock of names."""
    if Sanction.objects.filter(moderator__isnull=False, removed_name__iexact=name).exists():
        raise Invalid(_REMOVED)
    columns = {"name": name, "handle": handle_for(name), "outline": outline_of(name)}
    outlines = {outline_of(name), outline_of(name.lower())}
    others = User.objects.filter(outline__in=outlines).exclude(pk=owner.pk if owner else None)
    for other in others:
        if other.handle == columns["handle"]:
            raise NameTaken
        if any(look_alike(name, each) for each in (other.name, other.handle or "")):
            raise NameTaken("That name looks too like another account's. Choose another.")
    return columns | {"listed_name": ""}


def refuse_if_removed(name: str, user: User) -> None:
    removals = user.sanctions.filter(moderator__isnull=False).exclude(removed_name="")
    if any(look_alike(name, each) for each in removals.values_list("removed_name", flat=True)):
        raise Invalid(_REMOVED)


def stand_in_name(user: User) -> str:
    return STAND_IN + user.id[:5]


def clean_title(text: str | None, longest: int) -> str:
    """The name of a series or a contest, which may have none."""
    return clean_name(text, longest) if text and text.strip() else ""


def random_name() -> str:
    return f"{secrets.choice(_MOODS.split())} {secrets.choice(_ANIMALS.split())}"


def _is_banned(char: str) -> bool:
    return (
        unicodedata.category(char) in _BANNED_CATEGORIES
        or unicodedata.bidirectional(char) in _BANNED_DIRECTIONS
    )


def _is_visible(char: str) -> bool:
    return unicodedata.category(char)[0] not in "MZ" and not is_invisible(char)
