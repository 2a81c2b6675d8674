import pytest
from django.db import DatabaseError, IntegrityError, connection, transaction
from django.db.models import F
from django.db.models.signals import post_save
from django.db.transaction import TransactionManagementError
from django.test.utils import CaptureQueriesContext

from games import clock
from games.models import Bulletin, Game, Race
from games.models.statements import Statement
from tests.support.services import waiting_race

pytestmark = pytest.mark.usefixtures("services")


@pytest.fixture
def race():
    return Race.objects.get(pk=waiting_race(2)[0])


def test_a_saved_row_reads_back_the_same(race):
    race.starts_at, race.day, race.public = clock.now(), clock.today(), True
    race.removed, race.ghost, race.practice = ["100%s", "’"], None, {"seq": 1}
    race.save()
    stored = Race.objects.get(pk=race.pk, ghost__isnull=True, starts_at=race.starts_at)
    assert vars(stored) | {"_state": None} == vars(race) | {"_state": None}


def test_only_the_named_fields_of_the_one_row_are_saved(race):
    first, _ = race.games.all()
    first.score = first.best = 5
    first.save(update_fields=["score"])
    assert list(race.games.values_list("score", "best")) == [(5, 0), (0, 0)]


def test_a_new_row_learns_its_key_and_sends_its_signal():
    heard = []

    def hear(instance, created, **signal):
        heard.append((instance.pk, created))

    post_save.connect(hear, Bulletin)
    made = [Bulletin.objects.create(at=1, kind="race", subject=name, audience=[]) for name in "ab"]
    post_save.disconnect(hear, Bulletin)
    assert [Bulletin.objects.get(pk=each.pk).subject for each in made] == ["a", "b"]
    assert heard == [(each.pk, True) for each in made]


def test_an_expression_is_still_worked_out_by_the_database(race):
    before, race.version = race.version, F("version") + 2
    race.save()
    assert Race.objects.get(pk=race.pk).version == before + 2


def test_a_row_that_has_gone_is_not_updated(race):
    game = race.games.first()
    race.games.all().delete()
    with pytest.raises(DatabaseError, match="did not affect any rows"):
        game.save(force_update=True)


def test_a_broken_constraint_is_djangos_error_and_breaks_the_transaction(race):
    with transaction.atomic():
        with pytest.raises(IntegrityError):
            Game.objects.create(race=race, user=race.host)
        with pytest.raises(TransactionManagementError):
            Statement("SELECT 1").run([])


def test_a_percent_sign_stays_one_whether_or_not_queries_are_logged(race):
    statement = Statement("SELECT '5%%s' || %s")
    with CaptureQueriesContext(connection) as queries:
        assert statement.run(["%"]).rows == [("5%s%",)]
    assert (statement.run(["%"]).rows, len(queries)) == ([("5%s%",)], 1)
