"""Who is told, on the event socket, of a series."""

from games.infra import bulletins

from .models import Series


def post_news(series: Series, *also: str) -> None:
    """`also` are the ids of users who have just been taken off its list."""
    people = {series.host_id, *series.entrants.values_list("user", flat=True), *also}
    bulletins.post("series", series.id, [f"series:{series.id}", *bulletins.inboxes(people)])
