import pytest

from games.models import Game
from tests.support.services import started_race, submit, verified_replay

pytestmark = pytest.mark.usefixtures("services")


def test_a_replay_holds_the_released_fields_whatever_the_api_gains():
    race_id, ann = started_race(1)
    submit(race_id, ann, ["stop"])
    Game.objects.update(user_at_finish=Game.objects.get().user_at_finish | {"online": True})
    replay = verified_replay(race_id)
    assert " ".join(replay) == (
        "format race variant seed commitment time_limit_s grace_s undo sealed open_boards "
        "practice ghost daily rated starts_at ended_ms players signature"
    )
    [player] = replay["players"]
    assert " ".join(player) == "user status place best best_ms moves"
    assert player["user"].keys() == {"id", "name", "guest", "bot"}
