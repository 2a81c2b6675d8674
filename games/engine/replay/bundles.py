"""Bundles: a season or a tournament with all the replays that its result follows from.

The bundle's signature covers everything but `replays`. Each replay has its own, and names its race.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from .. import arenas, brackets, tables
from ..caveats import caveats
from ..errors import Reason, UnreadableReplay, reason
from ..views import Json
from .document import BUNDLE_FORMAT, check_replay, read_json
from .signatures import Keys, SignatureStatus, check_signature
from .verdict import verdict

MAX_BUNDLE_BYTES = 256 * 1024 * 1024

# A shape is a type, a tuple of types, a list with its items' shape, or a dict of shapes.
_NULL = type(None)
_COMMON = {
    "name": str,
    "status": str,
    "players": [{"id": str, "name": str}],
    "excluded": [str],
    "standings": [{"place": int, "user": str, "points": int}],
}
_MATCH = {
    "round": int, "position": int, "players": [str], "races": [str], "winner": (str, _NULL),
    "walkover": bool,
}  # fmt: skip
_NIGHT = {"number": int, "removed": [str], "rounds": [{"race": str, "absent": int}]}
_SHAPES = {
    "season": {**_COMMON, "best_of": (int, _NULL), "nights": [_NIGHT], "final": (dict, _NULL)},
    "knockout": {**_COMMON, "best_of": int, "matches": [_MATCH]},
    "arena": {**_COMMON, "matches": [_MATCH]},
}

Results = Mapping[str, list[tuple[str, int, int]]]  # by race: each player, their place and cards


class Findings(NamedTuple):
    problems: list[Reason]
    signature: SignatureStatus  # the first that is not good, of the bundle's and its replays'
    caveats: Counter[str]  # how many races have each


def race_ids(record: Json) -> list[str]:
    """List the races that a season's or a tournament's result follows from."""
    own = [each["race"] for night in record.get("nights", ()) for each in night["rounds"]]
    own += [race_id for match in record.get("matches", ()) for race_id in match["races"]]
    return own + (race_ids(record["final"]) if record.get("final") else [])


def read_bundle(data: bytes) -> Json:
    """Parse a bundle and check its structure, or raise `UnreadableReplay`."""
    bundle = read_json(data, MAX_BUNDLE_BYTES)
    _require(bundle, {"format": str, "replays": [dict]}, "")
    if bundle["format"] != BUNDLE_FORMAT:
        found = repr(bundle["format"][:40])
        raise UnreadableReplay(reason("wrong_format", found=found, format=repr(BUNDLE_FORMAT)))
    _require_record(bundle, "", list(_SHAPES))
    for index, replay in enumerate(bundle["replays"]):
        check_replay(replay)
        _require(replay, {"race": str, "players": [{"user": {"id": str}}]}, f"replays[{index}]")
    return dict(bundle)


def judge_bundle(
    bundle: Json, keys: Keys, on_replay: Callable[[], None] = lambda: None
) -> Findings:
    """Replay every race of a bundle that `read_bundle` has parsed, and work out its result."""
    signed = {name: value for name, value in bundle.items() if name != "replays"}
    signatures, problems, notes = [check_signature(signed, keys)], [], Counter[str]()
    results = {}
    for replay in bundle["replays"]:
        found = verdict(replay, keys)
        signatures.append(found["signature"])
        if not found["legal"]:
            why = found["problems"][0]["reason"]
            problems.append(reason("illegal_race", race=replay["race"], why=why))
        notes.update(each["code"] for each in caveats(replay))
        results[replay["race"]] = [
            (each["user"]["id"], each["place"], each["best"]) for each in replay["players"]
        ]
        on_replay()
    needed, held = Counter(race_ids(bundle)), Counter(each["race"] for each in bundle["replays"])
    problems += [reason("missing_replay", race=race_id) for race_id in needed - held]
    problems += [reason("stray_replay", race=race_id) for race_id in held - Counter({*needed})]
    if not problems:
        for record in filter(None, [bundle, bundle.get("final")]):
            problems += _check_result(record, results)
    return Findings(problems, next((each for each in signatures if each != "good"), "good"), notes)


def is_seeded_from_the_table(season: Json) -> bool:
    """Return whether the players of a season's final are the top of its table, in their order."""
    places = {row["user"]: row["place"] for row in season["standings"]}
    seeds = [places.get(player["id"]) for player in season["final"]["players"]]
    return seeds == sorted(places.values())[: len(seeds)]


def _check_result(record: Json, results: Results) -> Iterator[Reason]:
    problems: list[Reason] = []
    totals = _TOTALS[record["kind"]](record, results, problems)
    yield from problems
    counted = {
        player: total for player, total in totals.items() if player not in record["excluded"]
    }
    actual = {player: (place, counted[player].points) for place, player in tables.table(counted)}
    claimed = {row["user"]: (row["place"], row["points"]) for row in record["standings"]}
    for player in dict.fromkeys([*claimed, *actual]):
        if claimed.get(player) != actual.get(player):
            yield reason(
                "wrong_row", user=player, claimed=claimed.get(player), actual=actual.get(player)
            )


def _season_totals(
    record: Json, results: Results, problems: list[Reason]
) -> dict[str, tables.Total]:
    nights = {
        night["number"]: tables.night_totals(
            (tables.Round(results[each["race"]], each["absent"]) for each in night["rounds"]),
            night["removed"],
        )
        for night in record["nights"]
    }
    return tables.season_totals(nights, record["best_of"])


def _knockout_totals(
    record: Json, results: Results, problems: list[Reason]
) -> dict[str, tables.Total]:
    seeded = list(dict.fromkeys(player["id"] for player in record["players"]))
    claimed = {(match["round"], match["position"]): match for match in record["matches"]}
    winners: dict[brackets.Slot, str] = {}
    drawn: dict[brackets.Slot, tuple[str, ...]] = {}
    for number in range(1, brackets.count_rounds(len(seeded)) + 1 if claimed else 0):
        drawn = brackets.bracket(seeded, winners)
        for slot, players in drawn.items():
            if slot[0] == number and (
                winner := _check_match(slot, players, claimed.get(slot), record, results, problems)
            ):
                winners[slot] = winner
    problems += [reason("wrong_players", slot=slot) for slot in claimed.keys() - drawn.keys()]
    wins = Counter(winners.values())
    return {player: tables.Total(wins[player]) for player in seeded}


def _check_match(
    slot: brackets.Slot,
    players: tuple[str, ...],
    match: Json | None,
    record: Json,
    results: Results,
    problems: list[Reason],
) -> str | None:
    """Return the winner of a knockout's match, by its races if it was not a bye or a walkover."""
    if match is None or tuple(match["players"]) != players or not _has_own_races(match, results):
        problems.append(reason("wrong_players", slot=slot))
        return None
    won = (brackets.race_winner(players, _places(results[race_id])) for race_id in match["races"])
    winner = players[0] if len(players) == 1 else brackets.match_winner(won, record["best_of"])
    if match["walkover"] and match["winner"] in players:
        winner = match["winner"]
    if winner != match["winner"]:
        problems.append(reason("wrong_winner", slot=slot))
    return winner


def _arena_totals(
    record: Json, results: Results, problems: list[Reason]
) -> dict[str, tables.Total]:
    scores = {player["id"]: arenas.Score() for player in record["players"]}
    for match in record["matches"]:
        slot = (match["round"], match["position"])
        if not (_has_own_races(match, results) and {*match["players"]} <= scores.keys()):
            problems.append(reason("wrong_players", slot=slot))
            continue
        for race_id in match["races"]:
            winner = arenas.race_winner(_places(results[race_id]))
            if winner != match["winner"]:
                problems.append(reason("wrong_winner", slot=slot))
            for player, _, cards in results[race_id]:
                scores[player] = scores[player].after(player == winner, cards)
    return {player: tables.Total(score.points, score.cards) for player, score in scores.items()}


_TOTALS = {"season": _season_totals, "knockout": _knockout_totals, "arena": _arena_totals}


def _places(race: list[tuple[str, int, int]]) -> dict[str, int]:
    return {player: place for player, place, _ in race}


def _has_own_races(match: Json, results: Results) -> bool:
    return all(_places(results[each]).keys() == {*match["players"]} for each in match["races"])


def _require_record(record: Json, where: str, kinds: list[str]) -> None:
    _require(record, {"kind": str}, where)
    if record["kind"] not in kinds:
        field = repr(f"{where}.kind".lstrip("."))
        raise UnreadableReplay(reason("bad_choice", field=field, choices=", ".join(kinds)))
    shape = _SHAPES[record["kind"]]
    _require(record, shape, where)
    for name in {"nights", "matches", "final"} & record.keys() - shape.keys():
        raise UnreadableReplay(
            reason("bad_bundle_field", field=repr(f"{where}.{name}".lstrip(".")))
        )
    if record.get("final") is not None:
        _require_record(record["final"], "final", ["knockout"])


def _require(value: Any, shape: Any, where: str) -> None:
    kinds = (
        shape if isinstance(shape, tuple) else (shape if isinstance(shape, type) else type(shape),)
    )
    if type(value) not in kinds:
        raise UnreadableReplay(reason("bad_bundle_field", field=repr(where.lstrip("."))))
    if isinstance(shape, dict):
        for name, inner in shape.items():
            _require(value.get(name, ...), inner, f"{where}.{name}")
    elif isinstance(shape, list):
        for index, item in enumerate(value):
            _require(item, shape[0], f"{where}[{index}]")
