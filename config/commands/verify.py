import json
import sys
from typing import Any, NoReturn

import click

from .sources import Unreadable, read_source

Json = dict[str, Any]

_SIGNATURE_FAULTS = {
    "bad": "The signature does not match: the file was changed after it was signed.",
    "unknown_key": "The replay is signed by a key that is not among the given keys.",
    "none": "The replay is not signed.",
}
_UNCHECKED = "The names and times were not checked: anyone could have written them."


@click.command()
@click.argument("file")
@click.option("--keys", metavar="FILE_OR_URL", help="The server's keys, from its /api/v1/keys.")
@click.option("--json", "as_json", is_flag=True, help="Print the verdict as JSON.")
def verify(file: str, keys: str | None, as_json: bool) -> None:
    """Check a replay, with no server or database. FILE may be a URL, or - for standard input.

    Exits with 0 if the replay is legal (and signed by one of the keys, if keys are given), 1 if
    it is not, and 2 if it cannot be read.
    """
    from games.engine.errors import UnreadableReplay
    from games.engine.replay.document import read_json, read_replay
    from games.engine.replay.signatures import read_keys
    from games.engine.replay.verdict import verdict_with_caveats

    source = file
    try:
        replay = read_replay(read_source(file, "replay"))
        source = keys or file
        trusted = {} if keys is None else read_keys(read_json(read_source(keys, "keys")))
    except (Unreadable, UnreadableReplay) as error:
        _give_up(f"Cannot read {'standard input' if source == '-' else source}: {error}", as_json)

    found = verdict_with_caveats(replay, trusted)
    report = json.dumps(found) if as_json else _describe(replay, found, keys is not None)
    click.echo(report.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding))
    sys.exit(0 if found["legal" if keys is None else "verified"] else 1)


def _give_up(detail: str, as_json: bool) -> NoReturn:
    click.echo(detail, err=True)
    if as_json:
        problems = [{"code": "unreadable", "player": None, "seq": None, "detail": detail}]
        verdict = {"verified": False, "legal": False, "signature": "none", "problems": problems}
        click.echo(json.dumps(verdict | {"caveats": []}))
    sys.exit(2)


def _describe(replay: Json, verdict: Json, had_keys: bool) -> str:
    players = replay["players"]
    if not verdict["legal"]:
        fault = verdict["problems"][0]
        who = "" if fault["player"] is None else _name(players[fault["player"]])
        where = f"{who}, move {fault['seq']}" if fault["seq"] else who
        return f"Not legal. {where}{': ' if where else ''}{fault['detail']}"

    if verdict["verified"]:
        headline = "Verified: every move is legal, and the signature is good."
    elif had_keys:
        headline = f"Not verified. {_SIGNATURE_FAULTS[verdict['signature']]} Its moves are legal."
    else:
        headline = "Legal: the results follow from the moves. Add --keys to check who signed it."
    notes = [f"Note: {caveat['detail']}" for caveat in verdict["caveats"]]
    if not verdict["verified"]:
        notes.insert(0, _UNCHECKED)
    standings = [
        f"{player['place']:>3}. {_name(player)}: {player['status'].replace('_', ' ')}, "
        f"{player['best']} card{'s' * (player['best'] != 1)} in {_duration(player['best_ms'])}"
        for player in sorted(players, key=lambda player: player["place"])
    ]
    deal = f"{replay['variant'].title()}, seed {_printable(replay['seed'])}"
    return "\n".join([headline, *notes, deal, *standings])


def _name(player: Json) -> str:
    name = _printable(str(player["user"].get("name") or "(no name)")[:48])
    return f"{name} (bot)" if player["user"].get("bot") else name


def _printable(text: str) -> str:
    """A stranger's file must not be able to send commands to the terminal."""
    return "".join(char if char.isprintable() else "?" for char in text)


def _duration(ms: int) -> str:
    return f"{ms // 60000}:{ms // 1000 % 60:02}.{ms % 1000:03}"
