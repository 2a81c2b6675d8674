"""Names that nobody may take: the site's own, and those with a word from the operator's list."""

import re
import unicodedata
from fnmatch import fnmatchcase
from functools import lru_cache
from itertools import groupby

from games.infra import operator_files
from games.models.lookalikes import skeleton
from games.models.users import is_invisible

FILE = "blocked-words.txt"

_OFFICIAL_WORDS = "admin\nadministrator\nmoderator\nduchess race\nduchessrace"
_RESERVED_NAMES = "mod, official, root, staff, support, system, you, deleted player, the solver"
# As skeletons: a house bot's name, and the stand-in for one that has been removed.
_MADE_BY_US = re.compile(r"\(level ?[\dl]\)|^player ?#")
_DIGITS_AS_LETTERS = [str.maketrans("013457@$!", f"o{one}eastasi") for one in "il"]


def is_reserved(name: str) -> bool:
    whole = {"".join(words) for words in _readings(name)}
    is_listed = any("".join(_words(each)) in whole for each in _RESERVED_NAMES.split(", "))
    return (
        is_listed
        or bool(_MADE_BY_US.search(skeleton(name)))
        or has_word_from(_OFFICIAL_WORDS, name)
    )


def is_blocked(name: str) -> bool:
    return has_word_from(operator_files.read_text(FILE) or "", name)


def has_word_from(word_list: str, name: str) -> bool:
    """Only as a whole word, unless the list gives it with stars, like `*word*`."""
    phrases, patterns = _parse(word_list)
    for words in _readings(name) if phrases or patterns else ():
        runs = (tuple(words[first:last]) for last in range(len(words) + 1) for first in range(last))
        if not phrases.isdisjoint(runs):
            return True
        if any(fnmatchcase(word, pattern) for word in words for pattern in patterns):
            return True
    return False


@lru_cache(maxsize=4)
def _parse(word_list: str) -> tuple[frozenset[tuple[str, ...]], list[str]]:
    lines = (line.partition("#")[0].lower() for line in word_list.splitlines())
    entries = [entry for line in lines for entry in re.split(r"[,;\t]", line) if _words(entry)]
    phrases = frozenset(tuple(_words(entry)) for entry in entries if "*" not in entry)
    starred = (entry.split("*") for entry in entries if "*" in entry)
    return phrases, ["*".join("".join(_words(part)) for part in parts) for parts in starred]


def _readings(name: str) -> list[list[str]]:
    """The words that a reader might see: by its spaces, its capitals, or digits as letters."""
    name = "".join(char for char in name if not is_invisible(char))
    at_capitals = "".join(
        f" {char}" if char.isupper() and before.islower() else char
        for before, char in zip(f" {name}", name, strict=False)
    )
    texts = {name, at_capitals}
    texts |= {text.translate(table) for text in texts for table in _DIGITS_AS_LETTERS}
    texts |= {_with_capital_is(text) for text in texts}
    readings = [_words(each) for text in texts for each in {text, text.lower()}]
    return readings + [_with_letters_joined(words) for words in readings]


def _words(text: str) -> list[str]:
    """Its runs of letters, without accents, and each as the skeleton of how it looks."""
    bare = (char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    runs = ("".join(run) for is_word, run in groupby(bare, str.isalpha) if is_word)
    # The skeleton of an m is rn, which would make "Pom" another word.
    return ["".join(skeleton(char).replace("rn", "m") for char in run) for run in runs]


def _with_capital_is(text: str) -> str:
    """Among capitals, a bare stroke is an I: be it a small l, or a letter of another script."""
    if sum(map(str.isupper, text)) <= sum(map(str.islower, text)):
        return text
    return "".join("i" if char != "L" and skeleton(char) == "l" else char for char in text)


def _with_letters_joined(words: list[str]) -> list[str]:
    """As when a word is s p e l t out."""
    runs = groupby(words, lambda word: len(word) == 1)
    return [word for is_spelt, run in runs for word in (["".join(run)] if is_spelt else run)]
