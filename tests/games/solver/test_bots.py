import pytest

from games.engine.deals import deal, lay_out
from games.engine.game import GameState, UndoRule
from games.engine.shuffles import hashed_order
from games.engine.variants import DEMON, DUCHESS
from games.engine.views import game_view
from games.solver.jobs import bot_moves


@pytest.mark.parametrize("variant", [DUCHESS, DEMON], ids=["duchess", "demon"])
@pytest.mark.parametrize("level", [1, 2, 3, 4, 5])
def test_a_bot_plays_alike_until_an_unturned_card_differs(variant, level):
    cards = hashed_order("twins")
    openings = [lay_out(variant, order) for order in (cards, cards[:40] + cards[:39:-1])]
    games = [GameState.start(opening, UndoRule.OFF) for opening in openings]
    scripts = [bot_moves(opening, "off", level, 7, []) for opening in openings]
    while game_view(games[0]) == game_view(games[1]):
        first, second = (script[games[0].seq] for script in scripts)
        assert first == second
        games = [game.play(first, 0) for game in games]
    assert games[0].seq > 7


@pytest.mark.parametrize("level", [1, 4])
def test_a_bot_carries_on_as_it_would_have(level):
    opening = deal(DUCHESS, "winter")
    whole = bot_moves(opening, "full", level, 3, [])
    assert bot_moves(opening, "full", level, 3, whole[:50]) == whole[50:]
    assert not {"undo", "restart"} & set(whole)
