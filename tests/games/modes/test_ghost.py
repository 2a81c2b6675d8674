import pytest

from games.accounts import services as accounts
from games.analysis import hints
from games.errors import Forbidden, Invalid, NotFinished
from games.modes.ghost.selectors import ghost_of, suggestions
from games.modes.ghost.services import create_ghost_race
from tests.support.lines import WIN
from tests.support.services import (
    begin,
    started_race,
    submit,
    verified_replay,
    view,
)

pytestmark = pytest.mark.usefixtures("services")


def test_a_ghost_runs_as_the_game_did(frozen):
    source, ann = started_race(1, seed="winter", undo="full", time_limit_s=300)
    wanted = {"race": source, "user": ann.id}
    with pytest.raises(NotFinished):
        create_ghost_race(ann, wanted)
    for seq, move in enumerate(["r3-f", "draw", "undo", "undo", "r3-f", "stop"], 1):
        frozen.advance(2)
        submit(source, ann, [move], first=seq)
    with pytest.raises(Invalid, match="did not play"):
        create_ghost_race(ann, wanted | {"user": "nobody"})
    assert create_ghost_race(ann, wanted, time_limit_s=60).time_limit_s == 60

    bob = accounts.create_guest()
    race = create_ghost_race(bob, wanted)
    run = ghost_of(race)
    assert run["progress"] == [(0, 0), (2000, 1), (8000, 0), (10000, 1)]
    assert (run["ended_ms"], race.time_limit_s, view(race.id)["deal"]["seed"]) == (12000, 300, None)
    begin(race.id, [bob], frozen)
    with pytest.raises(Forbidden):
        hints.take_hint(race.id, bob.id)
    submit(race.id, bob, ["stop"])
    assert verified_replay(race.id).items() >= {"ghost": wanted, "seed": "winter"}.items()


def test_only_listed_games_on_unseen_deals_are_suggested():
    games = [started_race(1, public=public) for public in (True, False)]
    for race_id, user in games:
        submit(race_id, user, [*WIN[:30], "stop"])
    assert [ghost["race"] for ghost in suggestions(accounts.create_guest())] == [games[0][0]]
    assert suggestions(games[1][1]) == []
