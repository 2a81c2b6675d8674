"""Empties the fans first, and fills a space with a card that others can go on."""

from duchess_client import Turn
from duchess_client.types import Board

RANKS = "A23456789TJQK"


def worth(move: str, board: Board) -> float:
    if "-" not in move:  # a draw or the redeal
        return 0
    source, target = move.split("-")
    from_fan = source[0] == "r"
    if target == "f":
        return 50 + from_fan
    if board["tableau"][int(target[1]) - 1]:
        return {"r": 40, "t": 30, "w": 20}[source[0]]
    card = (board["reserve"][int(source[1]) - 1] if from_fan else board["waste"])[-1]
    steps_above_base = (RANKS.index(str(card)[0]) - RANKS.index(str(board["base"]))) % 13
    return 10 + steps_above_base / 13


def best(moves: list[str], board: Board) -> str:
    return max(moves, key=lambda move: worth(move, board), default="stop")


def choose(game: Turn) -> str:
    return best(game["legal"], game["board"])
