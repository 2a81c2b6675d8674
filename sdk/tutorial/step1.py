"""Plays a card up if it can, or else moves any card, or else draws."""

from duchess_client import Turn


def choose(game: Turn) -> str:
    moves: list[str] = game["legal"]
    up = [move for move in moves if move.endswith("-f")]
    across = [move for move in moves if "-" in move]
    return (up or across or moves or ["stop"])[0]
