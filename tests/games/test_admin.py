import pytest

from games.models import Deal, Game, Move, Race, User
from tests.support.services import started_race, submit

pytestmark = pytest.mark.usefixtures("services")


@pytest.fixture
def staff(client):
    User.objects.create_superuser("Admin", "a long enough phrase")
    assert client.login(username="ADMIN", password="a long enough phrase")
    return client


def test_everything_is_visible_and_nothing_can_be_changed(staff):
    race_id, ann = started_race(1)
    submit(race_id, ann, ["r1-f"])
    for model in (User, Deal, Race, Game, Move):
        path = f"/admin/games/{model._meta.model_name}"
        row = f"{path}/{model.objects.first().pk}"
        assert staff.get(f"{path}/?q={race_id}").status_code == 200
        assert staff.get(f"{row}/change/").status_code == 200
        for action in (f"{path}/add/", f"{row}/change/", f"{row}/delete/"):
            assert staff.post(action).status_code == 403


def test_a_sealed_seed_is_hidden_until_the_finish(staff):
    race_id, ann = started_race(1, seed=None)
    deal = Deal.objects.get()
    pages = ["/admin/games/deal/", f"/admin/games/deal/{deal.pk}/change/"]
    for page in [*pages, f"/admin/games/race/{race_id}/change/"]:
        assert deal.seed not in staff.get(page).text
    for probe in ("deal/?seed__startswith=a", "race/?deal__seed__startswith=a"):
        assert staff.get(f"/admin/games/{probe}").status_code == 400
    submit(race_id, ann, ["stop"])
    assert all(deal.seed in staff.get(page).text for page in pages)


@pytest.mark.parametrize("model", ["race", "game"])
def test_races_and_games_are_found_by_player(staff, model):
    (wanted, _, bob), (other, _) = started_race(), started_race(1)
    for query in ('"player 1"', bob.id):
        page = staff.get(f"/admin/games/{model}/", {"q": query}).text
        assert (wanted in page, other in page) == (True, False)
