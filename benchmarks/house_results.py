"""Writes the house bots' results on the published deals into the Python client.

Run `python -m benchmarks.house_results` after changing how a house bot plays.
"""

import json
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from games.bots.levels import LEVELS, play_at_mean_pace
from games.engine.deals import deal
from games.engine.variants import DUCHESS
from games.solver import jobs

CLIENT = Path(__file__).parents[1] / "sdk" / "src"


def wins_on(seed: str) -> list[bool]:
    """Return whether each level wins this deal."""
    opening = deal(DUCHESS, seed)
    games = zip(LEVELS, jobs.moves_of_each_bot(opening, list(LEVELS)), strict=True)
    return [play_at_mean_pace(opening, level, moves).position.is_won for level, moves in games]


def main() -> None:
    sys.path.append(str(CLIENT))
    from duchess_client.bots.figures import PUBLISHED_DEALS
    from duchess_client.bots.offline import seed_of

    with ProcessPoolExecutor() as pool:
        rows = list(pool.map(wins_on, map(seed_of, range(1, PUBLISHED_DEALS + 1)), chunksize=10))
    columns = zip(LEVELS, zip(*rows, strict=True), strict=True)
    results = {level: "".join("01"[each] for each in won) for level, won in columns}
    (CLIENT / "duchess_client/bots/house.json").write_text(json.dumps(results, indent=2) + "\n")


if __name__ == "__main__":
    main()
