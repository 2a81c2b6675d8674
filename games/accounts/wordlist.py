"""Matching names against the site's reserved names and the operator's blocked words."""

import re
import unicodedata
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from itertools import groupby

from confusable_homoglyphs.categories import alias as script_of
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext, gettext_noop

from games.infra import operator_files
from games.models.lookalikes import skeleton
from games.models.users import is_invisible

FILE = "blocked-words.txt"
MAX_ENTRY_LENGTH = 60  # This is the maximum length of a title.

# Translators: Nobody's name may contain one of these words. List as many as you need.
_OFFICIAL_WORDS = gettext_noop("admin, administrator, moderator")
# Translators: Nobody may take one of these names, which the site shows for others.
_RESERVED_NAMES = gettext_noop(
    "mod, official, root, staff, support, system, you, deleted player, the solver"
)
# Matches the skeletons of names that the site generates: a house bot's name, the placeholder for a
# removed name, and a guest's name with an id suffix.
_GENERATED_NAME = r"\((%s) ?[\dl]\)|^player ?#|\S #[a-z2-7]{4,8}$"
# Translators: The word for a house bot's level, as in "Squire (level 2)".
_LEVEL = gettext_noop("level")
# In these scripts a combining mark is an accent or an optional vowel, so it can be ignored. In
# other scripts it changes the word.
_ACCENTED_SCRIPTS = {"LATIN", "GREEK", "CYRILLIC", "HEBREW", "ARABIC"}
_SCRIPTS_WITHOUT_SPACES = {
    "HAN",
    "HIRAGANA",
    "KATAKANA",
    "THAI",
    "LAO",
    "KHMER",
    "MYANMAR",
    "TIBETAN",
}
_DIGITS_AS_LETTERS = [str.maketrans("013457@$!", f"o{one}eastasi") for one in "il"]


def is_reserved(name: str) -> bool:
    levels = (re.escape(skeleton(word)) for word in _in_every_language(_LEVEL).split(", "))
    whole = {"".join(words) for words in _readings(name)}
    reserved = [settings.SITE_NAME, *_in_every_language(_RESERVED_NAMES).split(", ")]
    is_listed = any("".join(_words(each)) in whole - {""} for each in reserved)
    return (
        is_listed
        or bool(re.search(_GENERATED_NAME % "|".join(levels), skeleton(name)))
        or has_word_from(f"duchess race, duchessrace, {_in_every_language(_OFFICIAL_WORDS)}", name)
    )


@cache
def _in_every_language(words: str) -> str:
    """Join all translations of a list, since a name is read by people of every language."""
    lists = []
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            lists.append(gettext(words))
    return ", ".join(lists)


def is_blocked(name: str) -> bool:
    return has_word_from(operator_files.read_text(FILE) or "", name)


def has_word_from(word_list: str, name: str) -> bool:
    """Return whether the name contains an entry from the word list.

    Entries match whole words, unless they have `*` wildcards or are in a script without spaces.
    """
    phrases, patterns = _parse(word_list)
    for words in _readings(name) if phrases or patterns else ():
        runs = (tuple(words[first:last]) for last in range(len(words) + 1) for first in range(last))
        if not phrases.isdisjoint(runs):
            return True
        if any(fnmatchcase(word, pattern) for word in words for pattern in patterns):
            return True
    return False


def useless_entries(word_list: str) -> list[tuple[int, str]]:
    """Return the line number and text of each entry that no name could match."""
    return [(line, entry) for line, entry in _entries(word_list) if not _can_match(entry)]


def _entries(word_list: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(word_list.splitlines(), start=1):
        entries = re.split(r"[,;\t，；、]", line.partition("#")[0].lower())
        yield from ((number, entry.strip()) for entry in entries if entry.strip())


def _can_match(entry: str) -> bool:
    return bool(_words(entry)) and len(entry.replace("*", "")) <= MAX_ENTRY_LENGTH


@lru_cache(maxsize=4)
def _parse(word_list: str) -> tuple[frozenset[tuple[str, ...]], list[str]]:
    """Parse a word list into exact phrases and wildcard patterns."""
    usable = (entry for _, entry in _entries(word_list) if _can_match(entry))
    entries = [f"*{entry}*" if any(map(_has_no_spaces, entry)) else entry for entry in usable]
    phrases = frozenset(tuple(_words(entry)) for entry in entries if "*" not in entry)
    starred = (entry.split("*") for entry in entries if "*" in entry)
    return phrases, ["*".join("".join(_words(part)) for part in parts) for parts in starred]


def _readings(name: str) -> list[list[str]]:
    """Return each way to read a name as words: splitting at capitals, digits as letters, etc."""
    name = "".join(char for char in name if not is_invisible(char))
    at_capitals = "".join(
        f" {char}" if char.isupper() and before.islower() else char
        for before, char in zip(f" {name}", name, strict=False)
    )
    texts = {name, at_capitals}
    texts |= {_without_accents(text) for text in texts}
    texts |= {text.translate(table) for text in texts for table in _DIGITS_AS_LETTERS}
    texts |= {_with_capital_is(text) for text in texts}
    texts |= {" ".join("".join(run) for _, run in groupby(text, _has_no_spaces)) for text in texts}
    readings = [_words(each) for text in texts for each in {text, text.lower()}]
    return readings + [_with_letters_joined(words) for words in readings]


def _has_no_spaces(char: str) -> bool:
    return script_of(char) in _SCRIPTS_WITHOUT_SPACES


def _without_accents(text: str) -> str:
    """Strip accents from a name. Entries keep theirs, so "coño" does not block "cono"."""
    kept, is_accent = [], True
    for char in unicodedata.normalize("NFD", text):
        if not unicodedata.combining(char):
            is_accent = script_of(char) in _ACCENTED_SCRIPTS or not char.isalpha()
        elif is_accent:
            continue
        kept.append(char)
    return "".join(kept)


def _words(text: str) -> list[str]:
    """Split text into words, replacing lookalike characters with one standard form."""
    chars = unicodedata.normalize("NFD", text)
    kinds = groupby(
        chars, lambda char: unicodedata.category(char)[0] in "LM" or _is_letter_in_disguise(char)
    )
    runs = ("".join(run) for is_word, run in kinds if is_word)
    # The skeleton of "m" is "rn". Undo that, or innocent names such as "Pom" would be blocked.
    return ["".join(skeleton(char).replace("rn", "m") for char in run) for run in runs]


def _is_letter_in_disguise(char: str) -> bool:
    """Return whether a character decomposes to letters, as a circled letter does."""
    return unicodedata.normalize("NFKD", char).isalpha()


def _with_capital_is(text: str) -> str:
    """In mostly upper-case text, replace each character that looks like a capital I with "i"."""
    if sum(map(str.isupper, text)) <= sum(map(str.islower, text)):
        return text
    return "".join("i" if char != "L" and skeleton(char) == "l" else char for char in text)


def _with_letters_joined(words: list[str]) -> list[str]:
    """Join runs of single letters into one word, to catch words that are s p e l t out."""
    runs = groupby(words, lambda word: len(word) == 1)
    return [word for is_spelt, run in runs for word in (["".join(run)] if is_spelt else run)]
