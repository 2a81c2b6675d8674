"""Agreement with PySolFC."""

import pytest

from games.engine.deals import deal
from games.engine.game import GameState, Status, UndoRule
from games.engine.variants import DUCHESS, VARIANTS
from games.engine.views import layout_view
from tests.support.reference import reference


def test_layouts():
    for row in reference("layouts.jsonl"):
        assert layout_view(deal(VARIANTS[row["variant"]], row["seed"])) == row["layout"]


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_step_of_the_playouts(variant):
    for row in reference(f"{variant}_playouts.jsonl"):
        game = GameState.start(deal(VARIANTS[variant], row["seed"]), UndoRule.FULL)
        assert layout_view(game.opening) == row["layout"]
        for step in row["steps"]:
            assert game.legal == sorted(step["legal"]), (row["seed"], game.seq)
            if step["move"]:
                game = game.play(step["move"], 0)


def test_every_winning_line_wins():
    rows = [row for row in reference("duchess_verdicts.jsonl") if row["line"]]
    assert len(rows) > 790
    for row in rows:
        game = GameState.start(deal(DUCHESS, row["seed"]), UndoRule.OFF)
        for move in row["line"]:
            game = game.play(move, 0)
        assert game.status is Status.WON, row["seed"]
