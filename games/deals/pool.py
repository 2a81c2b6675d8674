"""The pool of winnable deals, found in advance so that a new race never waits for the solver."""

import random
from enum import Enum, auto

from django.conf import settings
from django.db import transaction
from django.db.models import Count
from django.utils.translation import gettext, gettext_lazy

from games.engine.seeds import commitment
from games.engine.variants import VARIANTS
from games.errors import RateLimited, Unavailable
from games.infra import offload
from games.infra.limits import windows
from games.models import Deal, PooledDeal
from games.models.deals import Difficulty

from .events import pool_restocked
from .services import make_deal, secret_seed

_NO_POOL = gettext_lazy("This server keeps no winnable deals. Ask for an ordinary one.")
_RUN_OUT = gettext_lazy("Winnable deals have run out for now. Try again in a moment.")
_MIN_STOCK = 3
_SEEDS_PER_JOB = 6  # Jobs are small because a hint may have to wait behind one.


class Claim(Enum):
    """The priority of a request for a winnable deal, which decides how much stock it may use.

    Half of POOL_SIZE is reserved for each variant and difficulty, so that no single IP address can
    empty the pool.
    """

    REQUEST = auto()  # A user's request. Use of the reserve is rate-limited by address.
    CAN_WAIT = auto()  # A match or round that retries. It leaves a quarter of POOL_SIZE.
    LAST = auto()  # A deal that the whole site shares. It may take the last one.


def order_deal(
    variant: str = "duchess",
    seed: str | None = None,
    winnable: bool = False,
    difficulty: str | None = None,
    *,
    claim: Claim = Claim.REQUEST,
) -> tuple[Deal, bool]:
    """Return (deal, created) for these options, as `make_deal` does.

    If `winnable` or `difficulty` is set, take a new deal from the pool of winnable ones instead.
    """
    if winnable or difficulty:
        return _draw_deal(variant, difficulty, claim), True
    return make_deal(variant, seed)


def check_order(variant: str, seed: str | None, winnable: bool, difficulty: str | None) -> None:
    """Check deal options in advance, and raise if `order_deal` could never accept them."""
    if (winnable or difficulty) and not settings.POOL_SIZE:
        raise Unavailable(_NO_POOL)
    if seed is not None:
        make_deal(variant, seed)


def count_for_retrying_claims(variant: str = "duchess") -> int:
    """Return how many pooled deals are available to callers that can retry (`Claim.CAN_WAIT`)."""
    return sum(max(count - _reserve_size(4), 0) for count in _stock_by_difficulty(variant).values())


def find_one_if_empty(variant: str = "duchess") -> None:
    """Search for winnable deals until the pool has one of this variant. Hold no lock meanwhile."""
    while settings.POOL_SIZE and not _stock_by_difficulty(variant):
        _grade_seeds(variant, may_search=False)


def _reserve_size(divisor: int) -> int:
    """Return how many pooled deals to hold back: POOL_SIZE // `divisor`, or 0 if LIMITS is off."""
    return int(settings.POOL_SIZE) // divisor if settings.LIMITS else 0


def _choose_difficulty(variant: str, difficulty: str | None, claim: Claim) -> str | None:
    """Choose which difficulty of deal to take from the pool, and return it (None means any).

    Raise `Unavailable` or `RateLimited` if there is no deal that `claim` entitles the caller to.
    """
    if claim is Claim.LAST or not _reserve_size(2):
        return difficulty
    counts = {
        band: count
        for band, count in _stock_by_difficulty(variant).items()
        if difficulty in (None, band)
    }
    floor = _reserve_size(4 if claim is Claim.CAN_WAIT else 2)
    if spare := {band: count - floor for band, count in counts.items() if count > floor}:
        return random.choices(list(spare), list(spare.values()))[0]
    if claim is Claim.CAN_WAIT or not counts:
        raise Unavailable(_RUN_OUT)
    try:
        windows.RESERVE_DEALS.spend_for_address()
    except RateLimited:  # The pool refills long before the rate limit resets, so retry soon.
        raise RateLimited(
            gettext("This address has had its share of winnable deals for now."), 1
        ) from None
    return max(counts, key=counts.__getitem__)


def _stock_by_difficulty(variant: str) -> dict[str, int]:
    return {band: count for (each, band), count in stock().items() if each == variant and count}


def _draw_deal(variant: str, difficulty: str | None, claim: Claim) -> Deal:
    candidates = PooledDeal.objects.filter(variant=variant).select_for_update(skip_locked=True)
    if band := _choose_difficulty(variant, difficulty or None, claim):
        candidates = candidates.filter(difficulty=band)
    with transaction.atomic(savepoint=False):
        if pooled := candidates.first():
            pooled.delete()
            # The deal's difficulty is public, so it is recorded only if it was asked for.
            return Deal.objects.create(
                variant=variant,
                seed=pooled.seed,
                commitment=commitment(variant, pooled.seed),
                sealed=True,
                line=pooled.line,
                difficulty=difficulty or "",
            )
    raise Unavailable(_RUN_OUT if settings.POOL_SIZE else _NO_POOL)


def stock_for_start() -> None:
    """Fill the pool with a few deals of each variant and difficulty when the server starts.

    Only the simulated player is used to find wins, as it compiles faster than the full search.
    """
    # The extra one is for today's deal, which the server draws as soon as it runs.
    size = min(_MIN_STOCK, settings.POOL_SIZE) + 1
    while settings.POOL_SIZE and top_up(size, may_search=False):
        pass


def min_stock() -> int:
    """Return how many deals of each variant and difficulty let every kind of race start."""
    return min(_reserve_size(4) + _MIN_STOCK, int(settings.POOL_SIZE))


def stock() -> dict[tuple[str, str], int]:
    """Return the number of pooled deals for each (variant, difficulty)."""
    counts = {(variant, band): 0 for variant in VARIANTS for band in Difficulty.values}
    rows = PooledDeal.objects.values_list("variant", "difficulty").annotate(Count("pk"))
    return counts | {(variant, band): count for variant, band, count in rows}


def top_up(size: int, may_search: bool = True) -> bool:
    """Try a few random deals of the pool's scarcest variant, and add the winnable ones.

    Return False instead if the pool has at least `size` deals of every variant and difficulty.
    """
    counts = stock()
    variant, _ = emptiest = min(counts, key=counts.__getitem__)
    if counts[emptiest] >= size:
        return False
    _grade_seeds(variant, may_search)
    return True


def _grade_seeds(variant: str, may_search: bool) -> None:
    counts = stock()
    seeds = [secret_seed() for _ in range(_SEEDS_PER_JOB)]
    graded = offload.ask_solver("grade", variant, seeds, may_search)
    with transaction.atomic():
        if any(counts[variant, band] <= _reserve_size(4) for _, band, _ in graded):
            pool_restocked.announce()
        for seed, band, line in graded:
            # A seed's difficulty cannot be chosen, so keep a surplus to save grading later.
            if counts[variant, band] < 2 * settings.POOL_SIZE:
                counts[variant, band] += 1
                PooledDeal.objects.create(variant=variant, difficulty=band, seed=seed, line=line)
