"""Winnable deals, found ahead of time so that making a race never waits on a search."""

from django.conf import settings
from django.db.models import Count, QuerySet

from games.engine.seeds import commitment
from games.engine.variants import VARIANTS
from games.errors import Unavailable
from games.infra import offload
from games.infra.db import writing
from games.infra.prepared import prepared
from games.models import Deal, PooledDeal
from games.models.deals import Difficulty

from .events import pool_restocked
from .services import make_deal, secret_seed

_NO_POOL = "This server keeps no winnable deals. Ask for an ordinary one."
_LEAST_STOCK = 3
_SEEDS_PER_JOB = 6  # a hint waits behind one job at most


def order_deal(
    variant: str = "duchess",
    seed: str | None = None,
    winnable: bool = False,
    difficulty: str | None = None,
) -> tuple[Deal, bool]:
    """Make or draw the deal that a request asks for. Returns it, and whether it is new."""
    return (
        (_draw_deal(variant, difficulty), True)
        if winnable or difficulty
        else make_deal(variant, seed)
    )


def check_order(variant: str, seed: str | None, winnable: bool, difficulty: str | None) -> None:
    """Refuse now what `order_deal` would always refuse later."""
    if (winnable or difficulty) and not settings.POOL_SIZE:
        raise Unavailable(_NO_POOL)
    if seed is not None:
        make_deal(variant, seed)


def deals_in_stock(variant: str = "duchess") -> int:
    return PooledDeal.objects.filter(variant=variant).count()


def _draw_deal(variant: str, difficulty: str | None) -> Deal:
    with writing():
        found = _oldest_of(variant, difficulty) if difficulty else _oldest(variant)
        if not found:
            if not settings.POOL_SIZE:
                raise Unavailable(_NO_POOL)
            raise Unavailable("Winnable deals have run out for now. Try again in a moment.")
        [pooled] = found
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


def _shelf(variant: str) -> QuerySet[PooledDeal]:
    shelf = PooledDeal.objects.filter(variant=variant).order_by("pk")
    return shelf.select_for_update(skip_locked=True)


@prepared
def _oldest(variant: str) -> QuerySet[PooledDeal]:
    return _shelf(variant)[:1]


@prepared
def _oldest_of(variant: str, difficulty: str) -> QuerySet[PooledDeal]:
    return _shelf(variant).filter(difficulty=difficulty)[:1]


def stock_for_start() -> None:
    """Put a few deals on each shelf, proved by blind play alone, which is quick to compile."""
    while top_up(least_stock(), may_search=False):
        pass


def least_stock() -> int:
    return min(_LEAST_STOCK, int(settings.POOL_SIZE))


def stock() -> dict[tuple[str, str], int]:
    """How many deals each shelf has, by variant and difficulty."""
    held = {(variant, band): 0 for variant in VARIANTS for band in Difficulty.values}
    counts = PooledDeal.objects.values_list("variant", "difficulty").annotate(Count("pk"))
    return held | {(variant, band): count for variant, band, count in counts}


def top_up(size: int, may_search: bool = True) -> bool:
    """Grade a few new seeds for the emptiest shelf. False if every shelf has `size` deals."""
    held = stock()
    variant, _ = emptiest = min(held, key=held.__getitem__)
    if held[emptiest] >= size:
        return False
    seeds = [secret_seed() for _ in range(_SEEDS_PER_JOB)]
    graded = offload.ask_solver("grade", variant, seeds, may_search)
    with writing():
        if any(held[variant, band] == 0 for _, band, _ in graded):
            pool_restocked.announce()
        for seed, band, line in graded:
            # A seed's band cannot be chosen. Keeping the surplus saves grading others later.
            if held[variant, band] < 2 * settings.POOL_SIZE:
                held[variant, band] += 1
                PooledDeal.objects.create(variant=variant, difficulty=band, seed=seed, line=line)
    return True
