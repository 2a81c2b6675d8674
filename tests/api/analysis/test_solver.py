import pytest

from tests.support.clients import Client, running_race
from tests.support.lines import WIN
from tests.support.needs import eventually


def analysis(client, race_id):
    return eventually(
        lambda: (found := client.get(f"/races/{race_id}/analysis")).get("players") and found, 90
    )


@pytest.mark.parametrize("wanted", [{"winnable": True}, {"difficulty": "hard", "variant": "demon"}])
def test_a_winnable_deal_is_won_by_its_analysis(ann, anyone, wanted):
    race_id = running_race(ann, seed=None, **wanted)
    deal = anyone.get(f"/races/{race_id}")["deal"]
    assert (deal["sealed"], deal["winnable"], deal["difficulty"]) == (
        True,
        True,
        wanted.get("difficulty"),
    )
    for path in ("analysis", "analysis/boards"):
        assert anyone.refusal("GET", f"/races/{race_id}/{path}") == (409, "not_finished")
    reader = Client(ann.url, ann.post("/me/tokens", {"name": "Eyes", "scopes": ["read"]})["token"])
    assert reader.refusal("GET", f"/races/{race_id}/hint") == (403, "forbidden")
    ann.play(race_id, ["stop"])

    found = analysis(anyone, race_id)
    assert (found["players"][0]["user"], found["players"][0]["winnable_until"]) == (ann.user, 0)
    again = running_race(ann, seed=found["seed"], variant=deal["variant"])
    with ann.socket(again) as socket:
        assert socket.play(found["line"])["status"] == "won"


def test_a_seed_cannot_be_promised_to_be_winnable(ann):
    assert ann.refusal("POST", "/deals", {"seed": "x", "winnable": True}) == (400, "invalid")


def test_a_new_server_has_winnable_deals_at_once_and_analyses_unasked(own_server):
    server = own_server(env={"DUCHESS_POOL_SIZE": "3", "DUCHESS_ANALYSE": "all"}).start()
    ann = Client.guest(server.url)
    assert ann.post("/daily")["deal"]["winnable"]
    deals = [ann.post("/deals", {"difficulty": band}) for band in ("easy", "medium", "hard") * 3]
    assert len({deal["commitment"] for deal in deals}) == 9
    eventually(lambda: ann.send("POST", "/deals", {"winnable": True}).is_success, 60)

    race_id = running_race(ann)
    ann.play(race_id, ["stop"])
    count = "print(Analysis.objects.filter(result__isnull=False).count())"
    eventually(lambda: server.manage("shell", "-v", "0", "-c", count).stdout == "1\n", 90)
    assert ann.send("GET", f"/races/{race_id}/analysis").status_code == 200


def test_hints_are_legal_and_lead_to_a_win_but_only_in_solo(ann, bob):
    assert ann.refusal("GET", f"/races/{running_race(ann, bob)}/hint") == (403, "forbidden")
    daily = ann.post(f"/races/{ann.post('/daily')['id']}/ready")["id"]
    assert ann.refusal("GET", f"/races/{daily}/hint") == (403, "forbidden")
    race_id = running_race(ann)
    game = ann.play(race_id, WIN[:60])
    while game["status"] == "playing":
        hint = ann.get(f"/races/{race_id}/hint")
        assert hint["move"] in game["legal"]
        game = ann.play(race_id, [hint["move"]], first=hint["seq"] + 1)
    assert game["status"] == "won"
