"""The `duchess-bot` command."""

import json
import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ..engine.variants import VARIANTS
from ..errors import DuchessError
from .figures import PUBLISHED_DEALS
from .files import load_bot
from .offline import replay_of, seed_of
from .reports import Run, as_text, report
from .workers import play_deals

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_LOSSES_SAVED = 20


@click.group(context_settings={"show_default": True})
def main() -> None:
    """Measure a Duchess Race bot offline, or put it online."""


@main.command()
@click.argument("file", type=_FILE)
@click.argument("other", type=_FILE, required=False)
@click.option("--deals", type=click.IntRange(1, PUBLISHED_DEALS), default=1000)
@click.option("--variant", type=click.Choice(list(VARIANTS)), default="duchess")
@click.option("--jobs", type=click.IntRange(1, 256), help="Processes. By default, one a core.")
@click.option(
    "--move-seconds",
    type=click.FloatRange(0, min_open=True),
    default=5,
    help="A bot that takes longer over a move loses that game.",
)
@click.option(
    "--save-losses",
    type=click.Path(file_okay=False, path_type=Path),
    help=f"Save FILE's first {_LOSSES_SAVED} lost games in this folder, as replays.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def evaluate(
    file: Path, other: Path | None, save_losses: Path | None, as_json: bool, **terms: Any
) -> None:
    """Play the bot in FILE on the published deals, and compare it with the one in OTHER."""
    try:
        if save_losses:
            save_losses.mkdir(parents=True, exist_ok=True)
        runs = [_play(path, **terms) for path in (file, other) if path]
        found = report(runs, terms["variant"])
        click.echo(json.dumps(found) if as_json else as_text(found))
        if save_losses:
            _save_losses(runs[0], terms["variant"], save_losses)
    except (DuchessError, OSError) as error:
        raise click.ClickException(str(error)) from None


@main.command()
@click.argument("file", type=_FILE)
@click.argument("site")
@click.argument("name")
@click.option(
    "--password", envvar="BOT_PASSWORD", show_envvar=True, prompt=True, hide_input=True,
    help="The bot's own. The first run registers it.",
)  # fmt: skip
@click.option("--invite", help="For the first run, on a site that is by invitation: its link.")
@click.option("--seek", type=click.IntRange(0), help="Look for this many rated races.")
@click.option("--arena", multiple=True, help="The link of an arena to join.")
@click.option("--pause", type=click.FloatRange(0, 60), help="Seconds before each move.")
def run(file: Path, site: str, name: str, password: str, **options: Any) -> None:
    """Put the bot in FILE online at SITE as NAME, until Ctrl-C."""
    if not site.lower().startswith(("http://", "https://")):
        raise click.BadParameter("It must be like http://127.0.0.1:8000.", param_hint="SITE")
    given = {
        "seeks": options["seek"],
        "arenas": options["arena"] or None,
        "pause_s": options["pause"],
    }
    try:
        bot = replace(
            load_bot(file), **{key: each for key, each in given.items() if each is not None}
        )
    except DuchessError as error:
        raise click.ClickException(str(error)) from None
    bot.run(site, name, password, invite=options["invite"])


def _play(path: Path, deals: int, variant: str, jobs: int | None, move_seconds: float) -> Run:
    games = play_deals(
        path, variant, range(1, deals + 1), jobs or os.cpu_count() or 1, move_seconds
    )
    outcomes, has_warned = [], False
    with click.progressbar(
        games, deals, str(path), file=sys.stderr, hidden=not sys.stderr.isatty(), show_pos=True
    ) as bar:
        for outcome in bar:
            outcomes.append(outcome)
            if outcome.fault and not has_warned:  # Waiting for the end could take an hour.
                click.echo(f"\r{path} lost deal {outcome.number}. {outcome.fault}", err=True)
                click.echo("The other deals go on. Press Ctrl-C to stop.", err=True)
                has_warned = True
    return Run(str(path), sorted(outcomes))


def _save_losses(run: Run, variant: str, folder: Path) -> None:
    """Save the first of the lost games, those that ended in a fault before the others."""
    losses = sorted((each for each in run.outcomes if not each.is_won), key=lambda o: not o.fault)
    for outcome in losses[:_LOSSES_SAVED]:
        replay = replay_of(outcome, variant, Path(run.file).stem)
        (folder / f"{seed_of(outcome.number)}.json").write_text(json.dumps(replay))
    saved = min(len(losses), _LOSSES_SAVED)
    click.echo(f"Replays saved in {folder}: {saved}. A site's /verify page plays them.", err=True)
