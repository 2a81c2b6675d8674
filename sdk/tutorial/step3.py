"""Chooses the base that does best in games played ahead."""

from step2 import best

from duchess_client import Turn
from duchess_client.rules import Position


def play_out(position: Position) -> int:
    """Play on as step 2 would, and return the score with a bonus for a win."""
    for _ in range(300):  # Demon could go on for ever.
        if not (moves := position.legal()):
            break
        position = position.play(moves[0] if len(moves) == 1 else best(moves, position.board()))
    return position.score + 50 * (position.score == 52)


def best_ahead(game: Turn, guesses: int) -> str:
    """Try each move on the same guesses at the unseen cards. Step 2's choice breaks a tie."""
    positions = [game.guess() for _ in range(guesses)]
    moves: list[str] = game["legal"]
    usual = best(moves, game["board"])
    totals = {move: sum(play_out(each.play(move)) for each in positions) for move in moves}
    return max(totals, key=lambda move: (totals[move], move == usual))


def choose(game: Turn) -> str:
    if game["board"]["base"] is None:
        return best_ahead(game, 10)
    return best(game["legal"], game["board"])
