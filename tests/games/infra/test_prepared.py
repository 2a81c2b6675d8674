import pytest

from games.accounts.services import create_guest
from games.infra.prepared import prepared
from games.models import Game, User
from tests.support.services import waiting_race

pytestmark = pytest.mark.usefixtures("services")


def test_it_gives_the_rows_of_the_plain_query_for_each_argument():
    def build(race_id, above):
        return Game.objects.filter(race=race_id, pk__gt=above, ready=False).select_related("user")

    def facts(games):
        return [(game.pk, game.ready, game.user.name, game.user.created_at) for game in games]

    find, races = prepared(build), [waiting_race(count)[0] for count in (2, 3)]
    first = Game.objects.first().pk
    for arguments in [(races[0], 0), (races[1], 0), (races[0], first), ("' OR ''='", 0)]:
        assert facts(find(*arguments)) == facts(build(*arguments))


def test_it_sees_later_changes_and_shares_no_row():
    find, user = prepared(lambda key: User.objects.filter(pk=key)), create_guest("Ann")
    [before] = find(user.id)
    User.objects.update(name="Bob")
    assert (before.name, find(user.id)[0].name) == ("Ann", "Bob")


def test_an_argument_that_is_changed_on_its_way_is_refused():
    with pytest.raises(TypeError, match="as it is"):
        prepared(lambda start: User.objects.filter(name__startswith=start))("A")
