import pytest

from tests.support.clients import Client, in_a_while
from tests.support.competitions import beat, next_race, table, verify
from tests.support.needs import eventually


@pytest.fixture
def host(server):
    return Client.guest(server.url, "Olga")


def entered(host, names, **options):
    """Create a tournament that these players join, start it, and return its id and them."""
    made = host.post("/tournaments", {"format": "knockout", "countdown_s": 0} | options)
    players = [Client.guest(host.url, name) for name in names.split()]
    for player in players:
        player.post(f"/tournaments/{made['id']}/join")
    host.post(f"/tournaments/{made['id']}/start")
    return made["id"], *players


def entry(player, tournament_id):
    return player.get(f"/tournaments/{tournament_id}/entry")


def told(player):
    return " ".join(each["message"] for each in player.get("/me/notices")["results"])


@pytest.mark.parametrize(
    ("options", "field", "cause"),
    [
        ({"format": "swiss"}, "format", "knockout, arena"),
        ({"format": "arena"}, "minutes", "needs a length"),
        ({"format": "arena", "minutes": 5, "best_of": 3}, "best_of", "Only a knockout"),
        ({"minutes": 5}, "minutes", "Only an arena"),
        ({"best_of": 2}, "best_of", "1, 3, 5"),
        ({"scheduled_at": "2020-01-01T00:00Z"}, "scheduled_at", "has passed"),
        ({"scheduled_at": "2030-01-01T00:00"}, "scheduled_at", "no zone"),
        ({"entrants": ["ME"]}, "entrants", "at least two"),
        ({"entrants": ["ME", "ME"]}, "entrants", "Entrant 2 is in the list twice"),
        ({"entrants": ["ME", "nobody"]}, "entrants", "Entrant 2 is not the id"),
        ({"entrants": ["ME"] * 129}, "entrants", "128"),
    ],
)
def test_bad_options_name_their_cause(host, options, field, cause):
    body = {"format": "knockout"} | options
    if "entrants" in body:
        body["entrants"] = [each.replace("ME", host.id) for each in body["entrants"]]
    assert cause in host.send("POST", "/tournaments", body).json()["errors"][field][0]


def test_a_knockout_of_three_has_a_bye_and_a_best_of_three(host, tmp_path):
    cup, ann, bob, cat = entered(host, "Ann Bob Cat", best_of=3)
    bye, match = host.get(f"/tournaments/{cup}")["matches"]
    assert (bye["players"], bye["races"], bye["winner"]) == ([ann.id], [], ann.id)
    assert match["players"] == [bob.id, cat.id]
    assert ann.refusal("POST", f"/races/{match['races'][0]}/join") == (409, "race_full")
    assert host.refusal("POST", f"/tournaments/{cup}/join") == (409, "already_started")
    races = [
        beat(*pair, cup) for pair in [(cat, bob), (bob, cat), (cat, bob), (cat, ann), (cat, ann)]
    ]
    view = host.get(f"/tournaments/{cup}")
    assert [(each["races"], each["wins"]) for each in view["matches"][1:]] == [
        (races[:3], [1, 2]),
        (races[3:], [0, 2]),
    ]
    assert (view["status"], table(view)) == (
        "finished",
        [(1, "Cat", 2), (2, "Ann", 1), (3, "Bob", 0)],
    )
    bundle = host.get(f"/tournaments/{cup}/bundle")
    assert len({each["seed"] for each in bundle["replays"]}) == 5
    assert "Round 2: Cat beat Ann" in verify(host, bundle, tmp_path).stdout


def test_seats_are_kept_for_named_entrants_in_their_order(host, ann, bob):
    made = host.post("/tournaments", {"format": "knockout", "entrants": [bob.id, ann.id]})
    path = f"/tournaments/{made['id']}"
    assert "A seat is kept" in told(ann)
    assert host.refusal("POST", f"{path}/join") == (403, "forbidden")
    assert ann.refusal("POST", f"{path}/start") == (403, "forbidden")
    ann.post(f"{path}/leave")
    assert host.refusal("POST", f"{path}/start") == (409, "no_players")
    ann.post(f"{path}/join")
    host.call("PATCH", path, {"entrants": [ann.id, bob.id]})
    assert host.post(f"{path}/start")["matches"][0]["players"] == [ann.id, bob.id]
    assert host.refusal("PATCH", path, {"scheduled_at": in_a_while()}) == (409, "already_started")


def test_nobody_is_entered_by_a_host_whom_they_have_blocked(host, ann, bob):
    ann.call("PUT", f"/me/blocks/{host.id}")
    answer = host.send("POST", "/tournaments", {"format": "knockout", "entrants": [bob.id, ann.id]})
    assert "Entrant 2 does not take invitations" in answer.json()["detail"]
    assert host.get("/me/export")["hosted_tournaments"] == []


def test_a_no_show_loses_and_of_two_the_better_seed_goes_on(host, tmp_path):
    cup, ann, bob, _, dan = entered(host, "Ann Bob Cat Dan", ready_s=3)
    dan.post(f"/races/{next_race(dan, cup)}/ready")
    eventually(lambda: len(host.get(f"/tournaments/{cup}")["matches"]) == 3)
    view = host.get(f"/tournaments/{cup}")
    assert [(each["winner"], each["outcome"]) for each in view["matches"][:2]] == [
        (dan.id, "walkover"),
        (bob.id, "walkover"),
    ]
    assert (entry(ann, cup)["state"], "not ready in time" in told(ann)) == ("out", True)
    eventually(lambda: host.get(f"/tournaments/{cup}")["status"] == "finished")
    done = verify(host, host.get(f"/tournaments/{cup}/bundle"), tmp_path)
    assert (done.returncode, done.stdout.count("by a walkover")) == (0, 3)


@pytest.mark.parametrize("how", ["lobby", "tournament", "removal", "deletion"])
def test_going_away_gives_the_opponent_the_match(host, how):
    cup, ann, bob = entered(host, "Ann Bob")
    by, path, body = {
        "lobby": (ann, f"/races/{next_race(ann, cup)}/leave", None),
        "tournament": (ann, f"/tournaments/{cup}/leave", None),
        "removal": (host, f"/tournaments/{cup}/leave", {"user": ann.id}),
        "deletion": (ann, "/me/delete", None),
    }[how]
    by.post(path, body)
    view = host.get(f"/tournaments/{cup}")
    assert (view["status"], view["matches"][0]["winner"]) == ("finished", bob.id)


def test_a_scheduled_knockout_starts_by_itself_or_is_called_off(host, ann, bob):
    body = {"format": "knockout", "scheduled_at": in_a_while(2)}
    full, empty = (
        host.post("/tournaments", body | {"entrants": [ann.id, bob.id]}),
        host.post("/tournaments", body),
    )
    with ann.events(f"tournament:{empty['id']}") as events:
        assert events.until("race", tournament=full["id"])["status"] == "waiting"
        events.send(type="watch", topic=f"tournament:{empty['id']}")
        events.until("tournament", status="cancelled")


def test_calling_a_knockout_off_cancels_its_races(host):
    cup, ann, _ = entered(host, "Ann Bob")
    race_id = next_race(ann, cup)
    assert host.post(f"/tournaments/{cup}/stop")["status"] == "cancelled"
    assert (ann.get(f"/races/{race_id}")["status"], "called off" in told(ann)) == (
        "cancelled",
        True,
    )


def test_an_arena_pairs_again_at_once_and_rewards_a_streak(host, server, tmp_path):
    arena, ann, bob = entered(host, "Ann Bob", format="arena", minutes=5)
    for _ in range(2):
        beat(ann, bob, arena)  # They are alone, so they meet again.
    cat = Client.guest(server.url, "Cat")
    cat.post(f"/tournaments/{arena}/join")
    beat(ann, bob, arena)
    assert (entry(ann, arena)["points"], entry(ann, arena)["streak"]) == (8, 3)
    assert (entry(cat, arena)["opponent"]["id"], entry(ann, arena)["state"]) == (bob.id, "waiting")
    beat(cat, bob, arena)
    view = host.post(f"/tournaments/{arena}/stop")
    assert (view["status"], table(view)) == (
        "finished",
        [(1, "Ann", 8), (2, "Cat", 2), (3, "Bob", 0)],
    )
    assert ann.refusal("POST", f"/tournaments/{arena}/join")[0] == 409
    done = verify(host, host.get(f"/tournaments/{arena}/bundle"), tmp_path)
    assert (done.returncode, "1. Ann: 8 points" in done.stdout) == (0, True)


def test_a_pause_or_a_missed_race_stops_the_pairing_and_costs_nothing(host):
    arena, ann, bob = entered(host, "Ann Bob", format="arena", minutes=5, ready_s=2)
    ann.post(f"/races/{next_race(ann, arena)}/ready")
    eventually(lambda: entry(bob, arena)["state"] == "paused")
    assert (entry(ann, arena)["state"], "you are paused" in told(bob)) == ("waiting", True)
    bob.post(f"/tournaments/{arena}/join")
    assert entry(ann, arena)["state"] == "paired"
    view = ann.post(f"/tournaments/{arena}/leave")
    assert [(row["points"], row["paused"]) for row in view["standings"]] == [(0, True), (0, False)]


def test_an_arena_never_pairs_players_of_whom_one_has_blocked_the_other(host, ann, bob):
    ann.call("PUT", f"/me/blocks/{bob.id}")
    [arena] = entered(host, "", format="arena", minutes=5)
    for player in (ann, bob):
        assert player.post(f"/tournaments/{arena}/join")["matches"] == []
    assert host.post(f"/tournaments/{arena}/join")["matches"][0]["players"] == [ann.id, host.id]


def test_only_public_tournaments_and_ones_own_are_listed(host, ann):
    public, unlisted = (
        host.post("/tournaments", {"format": "knockout", "public": each})["id"]
        for each in (True, False)
    )
    listed = {each["id"] for each in ann.get("/tournaments")["results"]}
    assert (public in listed, unlisted in listed) == (True, False)
    ann.post(f"/tournaments/{unlisted}/join")
    assert unlisted in {each["id"] for each in ann.get("/tournaments")["results"]}
    assert ann.get("/me/export")["tournament_entries"][0]["tournament"] == unlisted
