from tests.support.clients import running_race


def test_open_boards_reach_spectators_but_not_rivals(ann, bob, anyone):
    assert anyone.refusal("GET", f"/races/{running_race(ann, bob)}/boards/{ann.id}") == (
        403,
        "forbidden",
    )
    race_id = running_race(ann, bob, seed=None, open_boards=True)
    with anyone.socket(race_id) as spectator, bob.socket(race_id) as rival:
        for socket in (spectator, rival):
            assert socket.until("race")["open_boards"]
        board = ann.play(race_id, ["r1-f"])["board"]
        assert spectator.until("board") == board
        rival.until("progress")
    assert "board" not in [message["type"] for message in rival.seen]
    assert anyone.get(f"/races/{race_id}/boards/{ann.id}")["board"] == board
