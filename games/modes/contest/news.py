"""The bulletin that tells event sockets of a change to a contest."""

from games.infra import bulletins

from .models import Contest


def post_bulletin(contest: Contest) -> None:
    people = {contest.host_id, *contest.entries.values_list("user", flat=True)}
    bulletins.post("contest", contest.id, [f"contest:{contest.id}", *bulletins.inboxes(people)])
