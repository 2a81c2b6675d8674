from typing import Any

from django.dispatch import receiver

from games.accounts.events import user_deactivated
from games.models import Race, User
from games.races import seating
from games.races.locking import lock_race


@receiver(user_deactivated)
def free_kept_seats(user: User, **kwargs: Any) -> None:
    offers = Race.objects.filter(rematch_details__earlier_race__in=user.games.values("race"))
    for offer in offers.filter(status=Race.Status.WAITING):
        with lock_race(offer.id) as race:
            if race.status == Race.Status.WAITING and not race.games.filter(user=user).exists():
                seating.free_seat(race, user.id)
                seating.count_down_if_all_ready(race)
