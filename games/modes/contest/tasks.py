from django.conf import settings

from games.infra import scheduler
from games.infra.batches import advance_each

from .selectors import closed_and_played_out, played_by_every_seat
from .services import advance_contest


def finish_closed_contests() -> None:
    advance_each(advance_contest, closed_and_played_out().values_list("pk", flat=True))


def finish_full_contests() -> None:
    """Finish contests that are still open although every place has been taken and played.

    This happens if a worker dies just after a contest's last game.
    """
    advance_each(advance_contest, played_by_every_seat().values_list("pk", flat=True))


scheduler.every(settings.WAITS.socket_repair, finish_closed_contests)
scheduler.every(settings.WAITS.lost_event_sweep, finish_full_contests)
