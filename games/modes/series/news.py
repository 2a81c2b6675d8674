"""The bulletin that tells event sockets of a change to a series."""

from games.infra import bulletins

from .kinds import kind_of
from .models import Series


def post_bulletin(series: Series, *also: str) -> None:
    """Tell websocket clients that the series has changed.

    This reaches its watchers, its host and entrants, and the users whose ids are in `also`.
    """
    people = {series.host_id, *series.entrants.values_list("user", flat=True), *also}
    bulletins.post("series", series.id, [f"series:{series.id}", *bulletins.inboxes(people)])
    kind_of(series).post_bulletins(series)
