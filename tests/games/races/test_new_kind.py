"""A kind of race that the core has never heard of, played on a real server to its replay."""

import pytest

from games.deals.services import make_deal
from games.errors import Forbidden
from games.models import User
from games.races import lobby
from games.races.kinds import Policy, register
from tests.support import web
from tests.support.clients import Client


@register
class Trio(Policy):
    """A rated race of three accounts, which starts only when all are ready."""

    kind = "trio"

    def check_join(self, race, user):
        if user.guest:
            raise Forbidden("A trio is for accounts.")

    def check_host_power(self, race):
        raise Forbidden("In a trio, nobody can do that.")

    def is_rated(self, race):
        return True


def test_a_new_kind_is_played_to_a_replay(patchable_server):
    ann, bob, cat = (Client.account(patchable_server, name) for name in ("Ann", "Bob", "Cat"))
    host = User.objects.get(pk=ann.id)
    race = lobby.create_race(host, make_deal()[0], kind=Trio.kind, seats=3, countdown_s=0)
    path = f"/races/{race.id}"

    guest = Client.guest(patchable_server)
    assert guest.refusal("POST", f"{path}/join") == (403, "forbidden")
    with pytest.raises(Forbidden):
        lobby.create_race(User.objects.get(pk=guest.id), make_deal()[0], kind=Trio.kind)
    assert ann.refusal("POST", f"{path}/start") == (403, "forbidden")
    assert web.get(patchable_server + path).status_code == 200
    for player in (ann, bob, cat):
        player.post(f"{path}/join")
        player.post(f"{path}/ready")
    bob.play(race.id, ["r1-f", "stop"])
    cat.play(race.id, ["stop"])
    ann.play(race.id, ["stop"])

    replay = ann.get(f"{path}/replay")
    assert ann.post("/replays/verify", replay)["verified"]
    assert (replay["rated"], [each["place"] for each in replay["players"]]) == (True, [2, 1, 2])
    gains = [each["after"] - each["before"] for each in ann.get(path)["rating_changes"]]
    assert gains[1] > 0 > gains[0] == gains[2]
