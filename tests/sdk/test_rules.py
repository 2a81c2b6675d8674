import json
import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from duchess_client import Client, RuleError, rules, verify_replay
from games.engine.deals import deal
from games.engine.game import GameState, UndoRule
from games.engine.variants import VARIANTS
from games.engine.views import game_view

ROOT = Path(__file__).parents[2]


def sent(state):
    return json.loads(json.dumps(game_view(state)))


def test_the_rules_are_the_servers_own_files():
    assert (ROOT / "sdk/src/duchess_client/engine").resolve() == ROOT.resolve() / "games/engine"


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_position_follows_a_game_on_the_server(server, variant):
    client, rng = Client.guest(server.url), random.Random(1)
    race = client.create_race(seats=1, countdown_s=0, seed=" Winter", variant=variant)
    client.ready(race["id"])
    position, game = rules.deal(" Winter", variant), client.game(race["id"])
    for seq in range(1, 40):
        assert (position.legal(), position.board()) == (game["legal"], game["board"])
        earlier, move = position, rng.choice(game["legal"])
        position, game = position.play(move.upper()), client.move(race["id"], seq, move)
        assert position != earlier
    assert position.score == sum(map(len, game["board"]["foundations"]))


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (lambda: rules.deal("winter").play("draw"), "'draw' is illegal: no base"),
        (lambda: rules.deal("winter").play("up"), "'up' is not a move"),
        (lambda: rules.deal("winter").play("undo"), "keep the earlier position"),
        (lambda: rules.deal("winter", "klondike"), "one of duchess, demon"),
        (lambda: rules.deal(""), "seed length"),
        (lambda: verify_replay(b"%PDF"), "is pdf"),
    ],
)
def test_a_refusal_names_its_cause(act, cause):
    with pytest.raises(RuleError, match=cause):
        act()


@given(st.sampled_from(list(VARIANTS)), st.integers(0, 10**6))
def test_a_memory_knows_just_what_was_shown_through_undo_and_restart(variant, number):
    rng = random.Random(number)
    state = GameState.start(deal(VARIANTS[variant], str(number)), UndoRule.FULL)
    memory, shown = rules.Memory(sent(state)["board"]), set()
    for _ in range(120):
        board = sent(state)["board"]
        piles = [*board["reserve"], *board["tableau"], *board["foundations"], board["waste"]]
        shown |= {card for pile in piles for card in pile if card}
        assert len(shown) + len(memory.unseen) == 52
        assert shown.isdisjoint(memory.unseen)
        guess = memory.guess(rng)
        assert (guess.board(), guess.legal()) == (board, state.legal)
        for hidden in (lambda cards: cards.talon, lambda cards: cards.reserve[0]):
            for guessed, real in zip(hidden(guess._cards), hidden(state.position), strict=True):
                assert guessed == real if real in shown else guessed not in shown
        back = ["undo"] * state.can_undo + ["restart"] * (state.can_restart and rng.random() < 0.1)
        if not (moves := state.legal * 3 + back):
            break
        state = state.play(move := rng.choice(moves), 0)
        memory.see(move, sent(state)["board"])


def test_a_replay_gets_the_servers_verdict_offline(server):
    client = Client.guest(server.url)
    race_id = client.ready(client.create_race(seats=1, countdown_s=0)["id"])["id"]
    for seq, move in enumerate(["r1-f", "draw", "stop"], 1):
        client.move(race_id, seq, move)
    replay, keys = client.replay(race_id), client.keys()
    assert verify_replay(replay, keys)["verified"]
    assert verify_replay(json.dumps(replay, indent=2).encode("utf-16"), {"keys": keys})["verified"]
    assert verify_replay(replay)["signature"] == "unknown_key"
    replay["players"][0]["moves"][1][0] = "redeal"
    offline, online = verify_replay(replay, keys), client.verify(replay)
    assert offline["problems"][0].pop("detail") == "stock not empty"
    del online["caveats"], online["problems"][0]["detail"]
    assert offline == online
