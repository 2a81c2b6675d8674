"""A bot that anyone can challenge: BOT_PASSWORD=… python online_bot.py SITE NAME"""

import os
import sys

from duchess_client import Bot
from duchess_client.types import Game


def choose(game: Game) -> str:
    """Prefer foundations, then other card moves, then drawing. Give up after 200 moves."""
    if not game["legal"] or game["seq"] >= 200:
        return "stop"
    return min(game["legal"], key=lambda move: (not move.endswith("-f"), "-" not in move))


if __name__ == "__main__":
    site, name = sys.argv[1:]
    password = os.environ.get("BOT_PASSWORD") or sys.exit("Choose a password, in BOT_PASSWORD.")
    Bot(choose, accepts=lambda offer: offer["time_limit_s"] >= 120).run(site, name, password)
