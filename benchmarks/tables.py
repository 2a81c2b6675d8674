"""What a long table or a long record costs, against one a tenth the size."""

from functools import partial
from time import perf_counter

from .service import Round, alternate
from .table import Row
from .targets import Target, product
from .visitor import Visitor

_REQUESTS = 20


async def tables() -> list[Row]:
    with product() as small, product() as large:
        of_small, of_large = _loads(small, 2000, 500), _loads(large, 20_000, 5000)
        rows = []
        for name in of_small:
            less, more = await alternate(of_small[name], of_large[name])
            rows.append(Row(f"Time for {name}", more, " ms"))
            rows.append(Row("  against a tenth the size", more / less, "×", 2))
    return rows


def _loads(target: Target, players: int, races: int) -> dict[str, Round]:
    last_player, (user_id, owner) = target.store("tables", players), target.store("veteran", races)
    visitor, strangers = Visitor(target.port), target.seed(1, seats=6)[0][1]
    profile = f"/api/v1/users/{user_id}/profile"

    async def fetch(path: str, token: str | None = None, times: int = _REQUESTS) -> float:
        header, began = f"Authorization: Bearer {token}\r\n" if token else "", perf_counter()
        for _ in range(times):
            assert (await visitor.request("GET", path, more=header)).status == 200
        return (perf_counter() - began) / times * 1000

    return {
        "the daily table's page": partial(fetch, "/daily"),
        "the daily table, with the last player's place": partial(
            fetch, "/api/v1/daily", last_player
        ),
        "the daily table, near its end": partial(fetch, f"/daily?cursor=2.0.{user_id}"),
        "the leaderboard's page": partial(fetch, "/leaderboard"),
        "the leaderboard, near its end": partial(fetch, f"/leaderboard?cursor=1050.{user_id}"),
        "the ghosts on offer": partial(fetch, "/api/v1/ghosts"),
        "a profile's page": partial(fetch, f"/players/{user_id}"),
        "a profile, to its owner": partial(fetch, profile, owner),
        "a profile, to a new signed-in viewer": lambda: fetch(profile, strangers.pop(), times=1),
    }
