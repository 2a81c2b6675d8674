import pytest
from django.db.models import F

from games.accounts.services import create_guest
from games.infra.prepared import prepared, prepared_update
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


def test_a_prepared_model_is_as_django_would_have_made_it():
    def build(race_id):
        return Game.objects.filter(race=race_id).select_related(
            "user", "race__deal", "race__series"
        )

    def facts(row):
        if row is None:
            return None
        related = {name: facts(other) for name, other in row._state.fields_cache.items()}
        columns = {name: (value, type(value)) for name, value in vars(row).items()}
        return type(row), row._state.db, row._state.adding, related, columns | {"_state": None}

    race_id = waiting_race(2)[0]
    assert [*map(facts, prepared(build)(race_id))] == [*map(facts, build(race_id))]


def test_a_list_of_values_is_converted():
    def build():
        return User.objects.values_list("created_at", "bot", "renamed_at")

    create_guest("Ann")
    assert prepared(build)() == list(build())
    assert prepared(lambda: User.objects.values_list("bot", flat=True))()[0] is False


@pytest.mark.parametrize("build", [User.objects.values, lambda: User.objects.annotate(n=F("name"))])
def test_rows_of_another_shape_are_refused(build):
    with pytest.raises(TypeError, match="whole models"):
        prepared(build)()


def test_an_update_changes_and_counts_only_its_rows():
    @prepared_update
    def score(race_id, points):
        return Game.objects.filter(race=race_id), {"score": points, "user_at_finish": {"a": "%s"}}

    three, two = waiting_race(3)[0], waiting_race(2)[0]
    assert (score(three, 7), score(two, 9), score("none", 1)) == (3, 2, 0)
    assert [game.score for game in Game.objects.all()] == [7, 7, 7, 9, 9]
    assert Game.objects.last().user_at_finish == {"a": "%s"}
