"""Access checks for races whose policy restricts who may see them."""

from games.errors import NotFound
from games.models import User

from .kinds import all_policies, policy_of
from .selectors import get_race, seated_ids


def any_kind_is_restricted() -> bool:
    return any(policy.is_restricted for policy in all_policies())


def require_visible(race_id: str, viewer_id: str | None) -> None:
    """Raise `NotFound`, as for a race that does not exist, unless this viewer may see the race.

    Its host and its players always may.
    """
    if not any_kind_is_restricted():
        return
    race = get_race(race_id)
    policy = policy_of(race)
    if not policy.is_restricted or viewer_id in (race.host_id, *seated_ids(race)):
        return
    if not policy.may_see(race, User.objects.filter(pk=viewer_id).first()):
        raise NotFound("There is no race with that id.")
