"""Making deals, and revealing sealed ones."""

import re
import secrets

from django.utils.translation import gettext

from games.accounts.wordlist import is_blocked
from games.engine.errors import BadSeed
from games.engine.seeds import commitment, normalize_seed
from games.errors import Invalid
from games.models import Deal
from games.words.reasons import explain

# Numeric and generated seeds skip the word list, which would read their digits as letters.
_NO_WORDS = re.compile(r"(pysol:)?\d+|[0-9a-f]{64}")


def secret_seed() -> str:
    return secrets.token_hex(32)


def make_deal(variant: str = "duchess", seed: str | None = None) -> tuple[Deal, bool]:
    """Get or create the deal for `seed`, and return (deal, created).

    With no seed, create a sealed deal, which is one whose random seed is kept secret.
    """
    sealed = seed is None
    try:
        seed = secret_seed() if seed is None else normalize_seed(seed)
    except BadSeed as error:
        raise Invalid({"seed": [explain(error.reason)]}) from None
    if not _NO_WORDS.fullmatch(seed) and is_blocked(seed):
        raise Invalid(
            {"seed": [gettext("This site does not allow that seed, which others would see.")]}
        )
    return Deal.objects.get_or_create(
        commitment=commitment(variant, seed),
        defaults={"variant": variant, "seed": seed, "sealed": sealed},
    )


def reveal(deal: Deal) -> None:
    if deal.sealed:
        deal.sealed = False
        deal.save(update_fields=["sealed"])


def reserve(deal: Deal, kind: str) -> None:
    """Reserve a sealed (still secret) deal for one kind of race, whose races can then share it."""
    deal.reserved_for = kind
    deal.save(update_fields=["reserved_for"])
