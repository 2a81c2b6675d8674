import random

import pytest

from games.engine.deals import deal
from games.engine.game import GameState, UndoRule
from games.engine.progress import progress_after, progress_at
from games.engine.variants import VARIANTS


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_the_counts_follow_the_moves_that_stand(variant):
    chance, passes = random.Random(1), set()
    for seed in range(20):
        game, standing = GameState.start(deal(variant, str(seed)), UndoRule.FULL), []
        progress = progress_at(game.position)
        for _ in range(400):
            backwards = ["undo"] * 60 + ["restart"] if game.can_undo else []
            move = chance.choice(game.legal * 150 + backwards)
            before, game = game.position, game.play(move, 0)
            progress = progress_after(progress, before, move, game.position)
            standing = {"undo": standing[:-1], "restart": []}.get(move, [*standing, move])
            out = sum(map(len, game.position.tableau)) + game.score
            reserve = sum(map(len, game.position.reserve))
            assert progress == (out, reserve, 1 + standing.count("redeal"))
            passes.add(progress.pass_number)
            if game.is_over:
                break
    assert passes >= {1, 2}
