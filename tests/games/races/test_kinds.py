import pytest

from games.accounts.services import create_guest
from games.deals.services import make_deal
from games.races import lobby
from games.races.kinds import Policy, register

pytestmark = pytest.mark.usefixtures("services")


@register
class RatedWithoutCat(Policy):
    kind = "without_cat"

    def is_rated(self, race):
        return not race.games.filter(user__name="Cat").exists()


@pytest.mark.parametrize("is_left_out", [False, True])
def test_a_policy_is_asked_again_about_rating_when_a_player_goes(is_left_out):
    ann, bob, cat = map(create_guest, ["Ann", "Bob", "Cat"])
    race = lobby.create_race(ann, make_deal()[0], kind=RatedWithoutCat.kind, seats=4)
    assert [lobby.join(race.id, user).rated for user in (bob, cat)] == [True, False]
    lobby.set_ready(race.id, bob)
    race = lobby.start(race.id, ann, ready_only=True) if is_left_out else lobby.leave(race.id, cat)
    assert race.rated
