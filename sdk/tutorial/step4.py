"""Also plays ahead before it fills a space, and at every move once it has seen all the cards."""

from step2 import best
from step3 import best_ahead

from duchess_client import Turn


def choose(game: Turn) -> str:
    moves, board = game["legal"], game["board"]
    if len(moves) < 2 or game.seconds_left < 30:
        return best(moves, board)
    if board["base"] is None:
        return best_ahead(game, 10)
    if not game.unseen:
        return best_ahead(game, 1)
    if [] in board["tableau"]:
        return best_ahead(game, 4)
    return best(moves, board)
