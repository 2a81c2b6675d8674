"""What a player may be called."""

import secrets
import unicodedata

from games.errors import Invalid
from games.models.users import MAX_NAME_LENGTH, is_invisible

# Controls, broken Unicode and line breaks, and the marks that would reorder the text around a name.
_BANNED_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
_BANNED_DIRECTIONS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}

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
