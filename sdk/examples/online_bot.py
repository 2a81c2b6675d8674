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


bot = Bot(choose, accepts=lambda challenge: challenge["time_limit_s"] >= 120)
if __name__ == "__main__":
    site, name = sys.argv[1:]
    bot.run(site, name, os.environ.get("BOT_PASSWORD") or sys.exit("Set BOT_PASSWORD."))
