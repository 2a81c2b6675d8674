"""Replacing a restored backup's secret seeds, which the site may have revealed since the backup."""

from collections import defaultdict

from django.db import transaction
from django.db.models import F

from games.deals.services import secret_seed
from games.engine.seeds import commitment
from games.errors import Unavailable
from games.infra import offload
from games.models import Deal, PooledDeal, Race

from .progress import print_status, stage

_SEEDS_PER_JOB = 6


def retire_secret_seeds(database: str) -> None:
    """Replace a restored backup's secret deal seeds, which may have been revealed since.

    A deal on which play has begun keeps its seed, and is marked as `restored` instead.
    """
    races, sealed = Race.objects.using(database), Deal.objects.using(database).filter(sealed=True)
    # A race in its countdown has shown no cards, so it does not count as begun.
    begun = races.filter(deal__sealed=True, status__in=[Race.Status.RUNNING, Race.Status.FINISHED])
    with transaction.atomic(using=database):
        PooledDeal.objects.using(database).all().delete()
        sealed.filter(pk__in=begun.values("deal")).update(restored=True)
        live = races.filter(deal__sealed=True, status__in=Race.LIVE)
        live.filter(deal__in=begun.values("deal")).update(restored=True)
        live.update(version=F("version") + 1)
        _deal_anew(list(sealed.exclude(pk__in=begun.values("deal"))), database)


def _deal_anew(deals: list[Deal], database: str) -> None:
    if not deals:
        return
    finder, unproved = _WinnableSeeds(), 0
    with stage("Dealing new cards for what had not begun") as progress:
        for number, deal in enumerate(deals, 1):
            progress.detail = f"deal {number:,} of {len(deals):,}"
            found = finder.find(deal.variant, deal.difficulty) if deal.line else None
            unproved += bool(deal.line and not found)
            seed, line = found or (secret_seed(), None)
            Deal.objects.using(database).filter(pk=deal.pk).update(
                seed=seed,
                commitment=commitment(deal.variant, seed),
                line=line,
                difficulty=deal.difficulty if found else "",
            )
    if unproved:
        print_status(
            f"The solver failed. Winnable deals that became ordinary shuffles: {unproved:,}."
        )


class _WinnableSeeds:
    """A source of winnable seeds from the solver, which saves unused ones for later deals."""

    def __init__(self) -> None:
        self._spare: dict[str, list[tuple[str, str, list[str]]]] = defaultdict(list)
        self._has_failed = False

    def find(self, variant: str, difficulty: str) -> tuple[str, list[str]] | None:
        """Return (seed, winning moves) for a new winnable deal, or None if the solver fails."""
        spare = self._spare[variant]
        while not self._has_failed:
            for index, (seed, band, line) in enumerate(spare):
                if difficulty in ("", band):
                    del spare[index]
                    return seed, line
            seeds = [secret_seed() for _ in range(_SEEDS_PER_JOB)]
            try:
                # The simulated player finds deals of every difficulty, and compiles quickly.
                spare += offload.ask_solver("grade", variant, seeds, False)
            except Unavailable:
                self._has_failed = True
        return None
