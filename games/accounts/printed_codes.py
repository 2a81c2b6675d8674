"""Secret codes that people write down or print, and later type."""

import textwrap
import unicodedata

from django.utils.crypto import salted_hmac

from .selectors import token_digest

# Crockford's alphabet, which leaves out the letters that are misread as digits.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_MISREAD = str.maketrans("OIL", "011")


def derive_code(purpose: str, seed: str) -> str:
    """Return a code of 80 bits. The same seed gives it again, so a form can be sent twice."""
    noise = salted_hmac(purpose, seed, algorithm="sha256")
    letters = "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in noise.digest()[:16])
    return "-".join(textwrap.wrap(letters, 4))


def code_digest(typed: str) -> str:
    """Hash a typed code, ignoring case, spacing, punctuation and commonly misread letters."""
    plain = unicodedata.normalize("NFKC", typed).upper().translate(_MISREAD)
    return token_digest("".join(filter(str.isalnum, plain)))
