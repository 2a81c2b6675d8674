import pytest

from games.engine.diagrams import board
from games.engine.errors import BadMove, IllegalMove
from games.engine.game import MAX_MOVES, GameState, Status, UndoRule
from games.engine.moves import MOVES, parse_move
from games.engine.rules import apply, legal_moves, sweep
from games.engine.standings import places
from games.engine.variants import DEMON
from games.engine.views import board_view
from tests.support.reasons import refused


def game(position, *moves, undo=UndoRule.FULL):
    state = GameState.start(position, undo)
    for move in moves:
        state = state.play(move, 1000 * (state.seq + 1))
    return state


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("f KD; t1 AD", "t1-f"),  # an Ace follows a King
        ("f 7D; t1 AS; w KH", "w-t1"),  # a King goes on an Ace
        ("f 7D; t1 7S; w 6H", "w-t1"),  # the base rank is no barrier
        ("f 7D; t1 9S 8H; t2 TD", "t1-t2"),
        ("f 7D; r3 2C; w 5H", "r3-t1"),
        ("f 7D; w 5H", "w-t1"),
        ("f 7D; w 5H", "redeal"),
    ],
)
def test_legal(text, move):
    assert move in legal_moves(board(text))


@pytest.mark.parametrize(
    ("text", "move", "words"),
    [
        ("r1 2C; stock 3C", "draw", "Choose the base first"),
        ("f 7D; t1 9D", "t1-f", "the 8 of diamonds comes before the 9 of diamonds"),
        ("f 7D; t1 AS", "t1-f", "starts with the base rank, 7"),
        ("f 7D; t1 9S; w 8C", "w-t1", "takes only a red 8"),
        ("f 7D; t1 9S 8H; t2 9C", "t1-t2", "Only a whole pile moves"),
        ("f 7D; t1 9S", "t1-t2", "never takes a tableau pile"),
        ("f 7D; t1 9S", "t1-t1", "onto itself"),
        ("f 7D; r4 2C; w 5H", "w-t1", "only once the whole reserve is empty"),
        ("f 7D; t1 9S", "r2-t1", "Fan 2 is empty"),
        ("f 7D; t1 9S", "w-f", "waste is empty"),
        ("f 7D; w 5H", "draw", "stock is empty"),
        ("f 7D; w 5H; stock 2C", "redeal", "only when the stock is empty"),
        ("f 7D; w 5H; redealt", "redeal", "used your one redeal"),
        ("f 7D; w 5H", "undo", "no move to undo"),
    ],
)
def test_an_illegal_move_names_its_rule(text, move, words):
    with refused(IllegalMove, words):
        game(board(text), move)


def test_foundations_fill_in_the_order_started():
    after = game(board("r1 7S; r2 7C; r3 8S"), "r1-f", "r2-f", "r3-f").position
    assert board_view(after)["foundations"] == (("7S", "8S"), ("7C",), (), ())


def test_redeal_undo_redeal_gives_the_same_order():
    start = board("f 7D; w 2C 3H 4S")
    again = game(start, "redeal", "draw", "undo", "undo", "redeal")
    assert again.position == game(start, "redeal").position
    assert again.position.stock == ("2C", "3H", "4S")


def test_demon_draws_three_and_refills_spaces():
    start = board("f 7D; r1 2C 3C; t1 8D; stock 4H 5H 6H 9H", DEMON)
    assert apply(start, "draw").waste == ("4H", "5H", "6H")
    assert game(start, "draw", "draw", "redeal").position == start
    assert apply(start, "t1-f") == board("f 7D 8D; r1 2C; t1 3C; stock 4H 5H 6H 9H", DEMON)
    assert board_view(start)["reserve"] == [[None, "3C"]]


def test_a_sweep_stops_at_a_face_down_card():
    assert sweep(board("f 7D; r1 9D 8D")) == ["r1-f", "r1-f"]
    assert sweep(board("f 7D; r1 9D 8D", DEMON)) == ["r1-f"]
    assert sweep(board("f 7D; r1 TD 9D; t1 8D", DEMON)) == ["t1-f", "t1-f"]


@pytest.mark.parametrize(
    ("position", "moves", "can_undo"),
    [
        (board("f 7D; t1 8D; stock 2C"), ["t1-f"], True),
        (board("f 7D; t1 8D; stock 2C"), ["draw"], False),
        (board("f 7D; t1 8D; stock 2C"), ["draw", "t1-f", "undo"], False),
        (board("f 7D; w 2C"), ["redeal"], True),
        (board("f 7D; r1 2C 8D; stock 3C", DEMON), ["r1-f"], False),
        (board("f 7D; r1 2C 4C; t1 8D; stock 3C", DEMON), ["t1-f"], False),
        (board("f 7D; r1 8D; stock 3C", DEMON), ["r1-f"], True),  # nothing lay beneath it
    ],
)
def test_safe_undo_cannot_scout(position, moves, can_undo):
    state = game(position, *moves, undo=UndoRule.SAFE)
    assert (state.can_undo, state.can_restart) == (can_undo, False)


def test_a_restart_cannot_be_undone_and_keeps_the_best_score():
    state = game(board("r1 7S; r2 7C; r3 2C"), "r1-f", "r2-f", "restart")
    assert (state.score, state.best, state.best_ms, state.can_undo) == (0, 2, 2000, False)


@pytest.mark.parametrize(
    ("undo", "status"),
    [("off", Status.STOPPED), ("safe", Status.PLAYING), ("full", Status.PLAYING)],
)
def test_a_player_with_nothing_left_is_stopped(undo, status):
    assert game(board("f 7D; t1 8D"), "t1-f", undo=UndoRule(undo)).status is status


def test_the_5000th_move_ends_the_game():
    state = game(board("f 7D; stock 2C"), *["draw", "undo"] * (MAX_MOVES // 2))
    assert (state.status, state.legal, state.can_undo) == (Status.STOPPED, [], False)


def test_time_never_falls():
    assert game(board("f 7D; stock 2C"), "draw").play("undo", 400).ms == 1000


def test_places_are_shared_by_equals():
    opening = game(board("f 7D"))
    results = [opening._replace(best=b, best_ms=ms) for b, ms in [(9, 5), (9, 5), (9, 6), (10, 99)]]
    assert places(results) == [2, 2, 4, 1]


def test_notation():
    assert all(parse_move(f" {move.upper().replace('-', ' - ')}\n") == move for move in MOVES)
    for text in ["", "r5-f", "f-t1", "r1-r2", "t1-w", "r1--f", "r 1-f", "dr aw", "close", "r1-f1"]:
        with pytest.raises(BadMove):
            parse_move(text)
