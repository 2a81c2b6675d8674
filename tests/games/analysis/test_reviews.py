from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from games.analysis import services as analysis
from games.analysis.hints import take_hint
from games.infra import offload
from games.models import Analysis, Hint
from games.modes.practice.services import create_practice_race
from games.races import lobby
from games.races.locking import advance_race
from games.solver import jobs
from tests.support.services import started_race, submit

pytestmark = pytest.mark.usefixtures("services")


@pytest.fixture
def race_id():
    race_id, ann, bob = started_race()
    submit(race_id, ann, ["r1-f", "stop"])
    submit(race_id, bob, ["stop"])
    return race_id


def solve_here(monkeypatch, before_each=lambda job: None):
    def ask(job, *args):
        before_each(job)
        return getattr(jobs, job)(*args)

    monkeypatch.setattr(offload, "ask_solver", ask)


def test_reviews_are_given_out_before_the_search_begins(race_id, monkeypatch, client):
    path, asked = f"/api/v1/races/{race_id}/analysis", []
    solve_here(monkeypatch, lambda job: asked.append((job, client.get(path).json()["reviews"])))
    assert client.get(path).json() == {"status": "pending", "reviews": []}
    analysis.analyse_next()
    assert [(job, len(reviews)) for job, reviews in asked[:3]] == [
        ("review_game", 0),
        ("review_game", 1),
        ("analyse_deal", 2),
    ]
    for early, player in zip(asked[2][1], client.get(path).json()["players"], strict=True):
        assert early.items() <= player.items()


def test_an_upgrade_has_stored_analyses_worked_out_anew(race_id, monkeypatch, client):
    stale = {"chances": [[0, 100]], "mistakes": [], "worst_luck": None}
    Analysis.objects.create(race_id=race_id, result={"players": [{}, {}]}, reviews=[stale] * 2)
    import_module("games.migrations.0021_analyse_anew").forget_analyses(
        apps, connection.schema_editor()
    )
    path = f"/api/v1/races/{race_id}/analysis"
    assert client.get(path).status_code == 202
    solve_here(monkeypatch)
    analysis.analyse_next()
    assert [each["chances"][-1][0] for each in client.get(path).json()["players"]] == [1, 0]


def only_review(race_id):
    Analysis.objects.filter(race=race_id).delete()
    ask_for(race_id)
    analysis.analyse_next()
    [found] = analysis.reviews_so_far(advance_race(race_id))
    return len(found["mistakes"]), [each["reason"] for each in found["excused"]]


def test_neither_a_hinted_move_nor_a_copied_one_is_blamed_on_the_player(monkeypatch):
    # On this deal the first base wins, but only for someone who can see the stock.
    race_id, ann = started_race(1, seed="autumn")
    monkeypatch.setattr(jobs, "best_winning_move", lambda stages, known_win: "r1-f")
    monkeypatch.setattr(jobs, "analyse_deal", lambda *job: {})
    monkeypatch.setattr(jobs, "analyse_game", lambda *job: {})
    solve_here(monkeypatch)
    assert take_hint(race_id, ann.id) == take_hint(race_id, ann.id)
    submit(race_id, ann, ["r1-f", "stop"])
    assert only_review(race_id) == (0, ["hint"])
    Hint.objects.update(move="r2-f")
    assert only_review(race_id) == (1, [])
    Hint.objects.all().delete()  # as in a game from before hints were recorded
    assert only_review(race_id) == (0, ["hint"])

    practice = create_practice_race(ann, {"race": race_id, "user": ann.id, "seq": 1}, countdown_s=0)
    lobby.start(practice.id, ann)
    submit(practice.id, ann, ["stop"], first=2)
    assert only_review(practice.id) == (0, ["copied"])


def test_a_large_race_gives_way_to_a_small_one_and_loses_no_work(race_id, monkeypatch, client):
    large_id, *crowd = started_race(6)
    for user in crowd:
        submit(large_id, user, ["stop"])
    asked = []

    def note(job):
        asked.append(job)
        if len(asked) == 2:
            client.get(f"/api/v1/races/{race_id}/analysis")

    solve_here(monkeypatch, note)
    client.get(f"/api/v1/races/{large_id}/analysis")
    analysis.analyse_next()
    analysis.analyse_next()
    statuses = [analysis.status_view(each)["status"] for each in (race_id, large_id)]
    assert (statuses, len(asked)) == (["ready", "pending"], 2 + 5)
    analysis.analyse_next()
    assert (analysis.status_view(large_id)["status"], len(asked)) == ("ready", 13 + 5)


def finished_race(seats=2):
    race_id, *players = started_race(seats)
    for player in players:
        submit(race_id, player, ["stop"])
    return race_id


def ask_for(*race_ids):
    for race_id in race_ids:
        analysis.request_analysis(advance_race(race_id))


def ready_among(*race_ids):
    return [each for each in race_ids if analysis.status_view(each)["status"] == "ready"]


@pytest.fixture
def instant_solver(monkeypatch):
    monkeypatch.setattr(offload, "ask_solver", lambda *job: {})


def test_whoever_is_still_asking_goes_first_in_order_of_arrival(frozen, instant_solver):
    races = gone, patient, newer = finished_race(1), finished_race(3), finished_race(3)
    ask_for(gone, patient)
    frozen.advance(6)
    ask_for(newer, patient)
    frozen.advance(6)
    for ready in ([patient], [patient, newer], [gone, patient, newer]):
        analysis.analyse_next()
        assert ready_among(*races) == ready


def test_an_analysis_gives_way_once_its_asker_has_gone(frozen, monkeypatch):
    races = first, second = finished_race(), finished_race()
    ask_for(first)

    def slow_step(*job):
        frozen.advance(6)
        ask_for(second)
        return {}

    monkeypatch.setattr(offload, "ask_solver", slow_step)
    analysis.analyse_next()
    assert analysis.status_view(first) == {"race": first, "status": "pending", "reviews": 2}
    analysis.analyse_next()
    assert ready_among(*races) == [second]


def test_asking_for_a_large_race_holds_up_no_small_one_that_was_asked_once(frozen, instant_solver):
    races = small, large = finished_race(), finished_race(16)
    ask_for(small)
    frozen.advance(60)
    ask_for(large)
    analysis.analyse_next()
    assert ready_among(*races) == [small]
