"""What `duchess verify` does with a bundle, and the text that it prints."""

import json
import re
import sys
from collections.abc import Iterator
from typing import Any

import click

from games.engine.errors import Reason

from . import english
from .sources import Unreadable, read_up_to
from .verdicts import SIGNATURE_FAULTS, UNCHECKED, Json, name_of, printable

_FORMAT = re.compile(r'"format"\s*:\s*"duchess-bundle\\?/')
BUNDLE_PROBLEMS = {
    "illegal_race": "Race {race}: {why}",
    "missing_replay": "The replay of race {race} is missing, or the race is counted twice.",
    "stray_replay": "The replay of race {race} is there twice, or counts for nothing.",
    "wrong_players": "Round {slot[0]}, match {slot[1]} does not have the players that it should.",
    "wrong_winner": "Round {slot[0]}, match {slot[1]} has a winner that its races do not give.",
    "wrong_row": "The table gives {user} {claimed}, but the races give {actual}.",
}


def is_bundle(head: bytes) -> bool:
    return _FORMAT.search(head.decode(json.detect_encoding(head), "ignore")) is not None


def read_rest(head: bytes, chunks: Iterator[bytes]) -> Json:
    from games.engine.replay.bundles import MAX_BUNDLE_BYTES, read_bundle

    data = head + read_up_to(chunks, MAX_BUNDLE_BYTES + 1 - len(head))
    if len(data) > MAX_BUNDLE_BYTES:
        raise Unreadable(f"The file is over {MAX_BUNDLE_BYTES >> 20} MiB, which no bundle is.")
    return read_bundle(data)


def judge(bundle: Json, trusted: Any) -> Json:
    """Return a verdict with the fields of a replay's, and the bundle's table if it is right."""
    from games.engine.replay.bundles import is_seeded_from_the_table, judge_bundle

    count, is_quiet = len(bundle["replays"]), not sys.stderr.isatty()
    with click.progressbar(
        length=count, label="Replaying", file=sys.stderr, hidden=is_quiet
    ) as bar:
        found = judge_bundle(bundle, trusted or {}, lambda: bar.update(1))
    problems = [{"code": each.code, "detail": _explain(each, bundle)} for each in found.problems]
    return {
        "verified": not problems and found.signature == "good",
        "legal": not problems,
        "signature": found.signature,
        "problems": problems,
        "caveats": [{"code": code, "races": races} for code, races in found.caveats.items()],
        "races": count,
        "final_follows_table": is_seeded_from_the_table(bundle) if bundle.get("final") else None,
        "standings": [] if problems else bundle["standings"],
    }


def describe(bundle: Json, verdict: Json, had_keys: bool) -> str:
    if not verdict["legal"]:
        return "\n".join(["Not legal.", *(each["detail"] for each in verdict["problems"][:10])])
    follows = f"every move of its races ({verdict['races']:,}) is legal, and its result follows"
    if verdict["verified"]:
        lines = [f"Verified: {follows} from them. Its signatures are good."]
    elif had_keys:
        fault = SIGNATURE_FAULTS[verdict["signature"]].replace("replay", "bundle")
        lines = [f"Not verified. {fault} Its moves are legal.", UNCHECKED]
    else:
        lines = [f"Legal: {follows} from them. Add --keys to check who signed it.", UNCHECKED]
    lines += [
        f"Note: races marked {each['code'].replace('_', ' ')}: {each['races']:,}."
        for each in verdict["caveats"]
    ]
    if verdict["final_follows_table"] is False:
        lines.append(
            "Note: the final's seeds are not the top of this table. That happens when a member "
            "gives up their seat, or when the table changes afterwards."
        )
    for record in filter(None, [bundle, bundle.get("final")]):
        lines += _describe_record(record)
    return "\n".join(lines)


def _describe_record(record: Json) -> list[str]:
    names = _names_in(record)
    title = printable(f"{record['kind'].title()} {record['name'][:60]}".strip())
    lines = ["", f"{title} ({printable(record['status'][:16])})"]
    for match in record["matches"] if record["kind"] == "knockout" else ():
        if len(match["players"]) == 2 and match["winner"]:
            [loser] = {*match["players"]} - {match["winner"]}
            how = ", by a walkover, which no race proves" if match["walkover"] else ""
            lines.append(
                f"Round {match['round']}: {names[match['winner']]} beat {names[loser]}{how}"
            )
    lines += [
        f"{row['place']:>3}. {names.get(row['user'], '(no name)')}: "
        f"{row['points']} point{'s' * (row['points'] != 1)}"
        for row in sorted(record["standings"], key=lambda row: row["place"])
    ]
    if record["excluded"]:
        lines.append(f"Left off as banned, deleted or removed: {len(record['excluded'])}.")
    return lines


def _names_in(record: Json) -> dict[str, str]:
    return {user["id"]: name_of(user) for user in record["players"]}


def _explain(problem: Reason, bundle: Json) -> str:
    values = dict(problem.values)
    if problem.code == "illegal_race":
        values["why"] = english.explain(values["why"])
    if problem.code == "wrong_row":
        values["user"] = _names_in(bundle).get(values["user"], values["user"][:24])
        for name in ("claimed", "actual"):
            row = values[name]
            values[name] = f"place {row[0]} with {row[1]} points" if row else "no place"
    return printable(BUNDLE_PROBLEMS[problem.code].format(**values))
