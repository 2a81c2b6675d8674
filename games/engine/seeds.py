"""Seeds, the text that identifies a deal, and commitments, the hashes that hide sealed seeds."""

import re
import string
import unicodedata
from hashlib import sha256

from .errors import BadSeed, reason
from .shuffles import FIRST_MERSENNE_NUMBER

MAX_SEED_LENGTH = 128

_PYSOL_PREFIX = "pysol:"
_PYSOL_NUMBER = re.compile(r"[1-9][0-9]{0,19}")
_ASCII_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)


def normalize_seed(text: str) -> str:
    """Return a typed seed in the form that is stored, shown and hashed, or raise `BadSeed`."""
    seed = unicodedata.normalize("NFC", text.strip())
    seed = unicodedata.normalize("NFC", seed.translate(_ASCII_LOWER))
    if seed.startswith(_PYSOL_PREFIX):
        seed = _PYSOL_PREFIX + _plain_game_number(seed.removeprefix(_PYSOL_PREFIX))
    check_seed(seed)
    return seed


def _plain_game_number(typed: str) -> str:
    """Return the bare digits of a PySolFC game number, or raise `BadSeed`.

    PySolFC shows game 123 as #00123 or ms123, and accepts separators among the digits.
    """
    match = re.fullmatch(r"(ms)?0*([1-9][0-9]{0,19})l?", re.sub(r"[\s#_.,-]", "", typed))
    if not match:
        raise BadSeed(reason("bad_pysol_number"))
    if match[1] and int(match[2]) >= FIRST_MERSENNE_NUMBER:
        raise BadSeed(reason("unsupported_pysol_number", first=FIRST_MERSENNE_NUMBER))
    return match[2]


def check_seed(seed: str) -> None:
    if not 1 <= len(seed) <= MAX_SEED_LENGTH:
        raise BadSeed(reason("seed_length", limit=MAX_SEED_LENGTH, length=len(seed)))
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in seed):
        raise BadSeed(reason("seed_characters"))
    pysol_number(seed)


def pysol_number(seed: str) -> int | None:
    """Return the game number in a `pysol:` seed, or None for any other seed."""
    if not seed.startswith(_PYSOL_PREFIX):
        return None
    digits = seed.removeprefix(_PYSOL_PREFIX)
    if not _PYSOL_NUMBER.fullmatch(digits):
        raise BadSeed(reason("unnormalized_pysol_number"))
    return int(digits)


def commitment(variant_name: str, seed: str) -> str:
    """Return the hash that is published before a race to prove that its deal did not change."""
    return sha256(f"duchess-race/1:{variant_name}:{seed}".encode()).hexdigest()
