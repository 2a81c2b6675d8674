"""Access checks for races whose policy restricts who may see them."""

from django.utils.translation import gettext

from games.errors import NotFound
from games.models import User

from .kinds import all_policies, policy_of, restricting_race_id
from .selectors import get_race, seated_ids


def any_kind_is_restricted() -> bool:
    return any(policy.is_restricted for policy in all_policies())


def require_visible(race_id: str, viewer_id: str | None) -> None:
    """Raise `NotFound`, as for a race that does not exist, unless this viewer may see the race.

    Its host, its players and those who are invited always may.
    """
    if not any_kind_is_restricted():
        return
    race = get_race(race_id)
    restricting_id = restricting_race_id(race)
    if not restricting_id or viewer_id in (race.host_id, *race.invited, *seated_ids(race)):
        return
    if restricting_id != race.id:
        require_visible(restricting_id, viewer_id)
    elif not policy_of(race).may_see(race, User.objects.filter(pk=viewer_id).first()):
        raise NotFound(gettext("There is no race with that id."))
