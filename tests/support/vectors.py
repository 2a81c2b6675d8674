"""Test vectors for those who implement the rules or the replay format in another language."""

from games.engine.deals import deal
from games.engine.game import GameState, UndoRule
from games.engine.seeds import commitment, normalize_seed
from games.engine.variants import VARIANTS
from games.engine.views import layout_view

from .lines import SEED, WIN
from .replays import KEY_SET, sample_replay

TYPED = [
    " Winter ",
    "0",
    "E\u0301te\u0301 冬 🂡",
    "pysol:1",
    "pysol:31999",
    "pysol:32000",
    "pysol:" + "9" * 20,
]


def vectors():
    return {
        "deals": [_deal(variant, typed) for variant in VARIANTS for typed in TYPED],
        "playouts": [_playout("duchess", WIN), _playout("demon", [None] * 60)],
        "replay": sample_replay(),
        "keys": KEY_SET,
    }


def _deal(variant, typed):
    seed = normalize_seed(typed)
    layout = layout_view(deal(VARIANTS[variant], seed))
    return {
        "variant": variant,
        "typed": typed,
        "seed": seed,
        "commitment": commitment(variant, seed),
        "layout": layout,
    }


def _playout(variant, moves):
    game, steps = GameState.start(deal(VARIANTS[variant], SEED), UndoRule.FULL), []
    for move in moves:
        steps.append({"legal": " ".join(game.legal), "move": move or game.legal[-1]})
        game = game.play(steps[-1]["move"], 0)
    return {"variant": variant, "seed": SEED, "steps": steps, "score": game.score}
