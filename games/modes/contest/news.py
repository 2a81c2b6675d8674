"""Who is told, on the event socket, of a contest."""

from games.infra import notices
from games.models import Contest


def post_news(contest: Contest) -> None:
    people = {contest.host_id, *contest.races.values_list("host", flat=True)}
    notices.post("contest", contest.id, [f"contest:{contest.id}", *notices.inboxes(people)])
