"""Wherever a result shows, so does what qualifies it."""

import pytest

from games.accounts import services as accounts
from games.analysis import hints
from games.engine.caveats import caveats
from games.errors import GameOver
from games.modes.ghost.selectors import suggestions
from games.modes.ghost.services import create_ghost_race
from games.modes.practice.services import create_practice_race
from games.profiles.selectors import profile_view
from games.replays import services as replays
from games.words.caveats import describe_caveats
from tests.support.lines import SEED, WIN
from tests.support.services import (
    begin,
    started_race,
    submit,
    submit_as_a_person,
    verified_replay,
    view,
)

pytestmark = pytest.mark.usefixtures("services")


@pytest.fixture
def solver(monkeypatch):
    """It gives the first move of the win, after doing whatever is put in the list."""
    meanwhile = []

    def ask(job, opening, moves):
        for act in meanwhile:
            act()
        return {"winnable": True, "move": WIN[0]}

    monkeypatch.setattr("games.infra.offload.ask_solver", ask)
    return meanwhile


@pytest.fixture
def sealed_solo(monkeypatch):
    monkeypatch.setattr("games.deals.services.secret_seed", lambda: SEED)
    return lambda **options: started_race(1, seed=None, public=True, **options)


def codes(told):
    return [caveat["code"] for caveat in told["caveats"]]


def test_a_copied_win_says_so_everywhere(frozen, client):
    source, ann = started_race(1)
    submit(source, ann, WIN)
    client.force_login(bob := accounts.create_guest())
    position = {"race": source, "user": ann.id, "seq": 125}
    begin(race_id := create_practice_race(bob, position, countdown_s=0).id, [bob], frozen)
    submit(race_id, bob, WIN[125:], first=126)

    verdict = replays.verify(replays.get_or_create_replay(race_id))
    assert codes(verdict) == codes(view(race_id)) == ["copied_moves", "open_deal"]
    assert "first 125 moves were copied" in verdict["caveats"][0]["detail"]
    pages = [f"/races/{race_id}", f"/races/{race_id}/replay", f"/challenge/{race_id}/{bob.id}"]
    for page in ("/", f"/players/{bob.id}", *pages):
        assert "copied moves" in client.get(page).text.lower(), page
    against = create_ghost_race(ann, {"race": race_id, "user": bob.id})
    assert codes(view(against.id)) == ["ghost", "open_deal"]


@pytest.mark.parametrize(
    ("help_had", "cleared", "timed"), [(None, 1, 1), ("open_boards", 1, 0), ("hints", 0, 0)]
)
def test_help_is_named_and_kept_out_of_the_tables(
    sealed_solo, solver, frozen, help_had, cleared, timed
):
    race_id, ann = sealed_solo(open_boards=help_had == "open_boards")
    if help_had == "hints":
        assert hints.take_hint(race_id, ann.id)["move"] == WIN[0]
    submit_as_a_person(race_id, ann, WIN, frozen, 60)
    assert codes(replays.verify(replays.get_or_create_replay(race_id))) == (
        [help_had] if help_had else []
    )
    assert ("hinted" in verified_replay(race_id)) == (help_had == "hints")
    profile = profile_view(ann, None)
    assert (profile["cleared"], len(profile["best_times"])) == (cleared, timed)
    assert len(suggestions(None)) == cleared


def test_a_hint_that_comes_after_the_end_is_withheld(sealed_solo, solver):
    race_id, ann = sealed_solo()
    solver.append(lambda: submit(race_id, ann, ["stop"]))
    with pytest.raises(GameOver):
        hints.take_hint(race_id, ann.id)
    assert view(race_id)["caveats"] == []


@pytest.mark.parametrize("practice", [True, "x", [1], {"seq": "\x1b[2J"}, {"seq": None}])
def test_a_strangers_file_cannot_put_words_in_a_caveat(practice):
    [caveat] = describe_caveats(caveats({"sealed": True, "practice": practice}))
    assert "its first moves were copied" in caveat["detail"]
