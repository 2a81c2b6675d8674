import json
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import chain, count
from typing import Any

import click

from . import bundles, english, ndjson, verdicts
from .sources import Download, Unreadable, open_source, read_source

_PASSED, _FAILED, _UNREADABLE = 0, 1, 2


@click.command()
@click.argument("file")
@click.option("--keys", metavar="FILE_OR_URL", help="The server's keys, from its /api/v1/keys.")
@click.option("--json", "as_json", is_flag=True, help="Print each verdict as a line of JSON.")
@click.option("--lines", is_flag=True, help="Expect a replay on each line, as for FILE.ndjson.")
def verify(file: str, keys: str | None, as_json: bool, lines: bool) -> None:
    """Check a replay, a file of many, or a bundle, with no server or database.

    Many may be one on each line, or a JSON array.
    FILE may be a URL, or - for standard input. Exits with 0 if every replay is legal (and signed
    by one of the keys, if keys are given), 1 if one is not, and 2 if one cannot be read.
    """
    from games.engine.errors import UnreadableReplay
    from games.engine.replay.document import read_json, read_replay
    from games.engine.replay.signatures import read_keys

    source = file
    try:
        download = open_source(file, "replay")
        head, split = ndjson.read_head(download.chunks)
        if split is None and (lines or ndjson.is_named_as_lines(file)):
            split = ndjson.split_lines
        is_bundle = bundles.is_bundle(head) and not split
        bundle = bundles.read_rest(head, download.chunks) if is_bundle else None
        replay = {} if split or is_bundle else read_replay(head)
        source = keys or file
        trusted = None if keys is None else read_keys(read_json(read_source(keys, "keys")))
        source = file
        if split:
            sys.exit(_verify_many(head, download, split, trusted, as_json))
    except (Unreadable, UnreadableReplay) as error:
        cause = error if isinstance(error, Unreadable) else english.explain(error.reason)
        detail = f"Cannot read {'standard input' if source == '-' else source}: {cause}"
        click.echo(detail, err=True)
        if as_json:
            _print_line(json.dumps(verdicts.unreadable(detail)))
        sys.exit(_UNREADABLE)

    found = bundles.judge(bundle, trusted) if bundle else _judge(replay, trusted)
    describe = bundles.describe if bundle else verdicts.describe
    _print_line(
        json.dumps(found) if as_json else describe(bundle or replay, found, keys is not None)
    )
    sys.exit(_outcome(found, trusted))


def _judge(replay: verdicts.Json, trusted: Any) -> verdicts.Json:
    from games.engine.replay.verdict import verdict_with_caveats

    return english.describe_verdict(verdict_with_caveats(replay, trusted or {}))


def _outcome(found: verdicts.Json, trusted: Any) -> int:
    return _PASSED if found["legal" if trusted is None else "verified"] else _FAILED


def _verify_many(
    head: bytes, download: Download, split: ndjson.Splitter, trusted: Any, as_json: bool
) -> int:
    """Verify a file of many replays, print the results, and return the worst exit code."""
    from games.engine.errors import UnreadableReplay
    from games.engine.replay.document import read_replay

    outcomes, had_keys = Counter[int](), trusted is not None
    chunks = _with_progress(chain([head], download.chunks), download.size, outcomes)
    for entry in split(ndjson.decode(chunks, json.detect_encoding(head))):
        try:
            replay = read_replay(entry.data)
        except UnreadableReplay as error:
            replay, found, outcome = (
                {},
                verdicts.unreadable(english.explain(error.reason)),
                _UNREADABLE,
            )
        else:
            found = _judge(replay, trusted)
            outcome = _outcome(found, trusted)
        outcomes[outcome] += 1
        if as_json:
            place = {"line": entry.line} | ({"position": entry.position} if entry.position else {})
            _print_line(json.dumps({**place, "race": replay.get("race"), **found}))
        elif outcome == _FAILED:
            _print_line(
                f"{entry.label}: {verdicts.describe(replay, found, had_keys).splitlines()[0]}"
            )
        elif outcome == _UNREADABLE:
            _print_line(f"{entry.label}: {found['problems'][0]['detail']}")
    if not as_json:
        passed, failed, unread = outcomes[_PASSED], outcomes[_FAILED], outcomes[_UNREADABLE]
        _print_line(verdicts.summarize(passed, failed, unread, had_keys))
    return max(outcomes, default=_PASSED)


def _with_progress(
    chunks: Iterator[bytes], size: int | None, outcomes: Counter[int]
) -> Iterator[bytes]:
    """Yield the chunks while showing a progress bar, if standard error is a terminal.

    If the size is unknown, as for a download, the bar shows only the number of replays.
    """
    with click.progressbar(
        None if size else count(),
        size,
        file=sys.stderr,
        hidden=not sys.stderr.isatty(),
        item_show_func=lambda _: f"{outcomes.total():,} replays",
    ) as bar:
        for chunk in chunks:
            yield chunk
            bar.update(len(chunk))


def _print_line(text: str) -> None:
    if sys.stderr.isatty():
        click.echo("\r\033[K", err=True, nl=False)  # Erase any progress bar.
    click.echo(text.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding))
