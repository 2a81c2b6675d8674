import json
import sys
import textwrap
from typing import Any

import click

from games.engine.errors import BadSeed
from games.engine.seeds import normalize_seed
from games.engine.variants import VARIANTS
from games.solver.budgets import DEFAULT_BUDGET

from .english import explain

_WORDS = {True: "can be won", False: "cannot be won", None: "not sure: try a larger --budget"}


@click.command()
@click.argument("seeds", metavar="SEED...", nargs=-1, required=True)
@click.option(
    "--variant", type=click.Choice(list(VARIANTS), case_sensitive=False), default="duchess"
)
@click.option(
    "--budget",
    type=click.IntRange(1, 10**12),
    default=DEFAULT_BUDGET,
    help="Positions to search for each base.",
)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each seed.")
def solve(seeds: tuple[str, ...], variant: str, budget: int, as_json: bool) -> None:
    """Say whether each seed's deal can be won, from which first moves, and how.

    The solver sees every card, including the order of the stock.
    """
    try:
        seeds = tuple(map(normalize_seed, seeds))
    except BadSeed as error:
        raise click.BadParameter(explain(error.reason), param_hint="SEED") from None
    from games.solver.jobs import solve_deal

    with click.progressbar(
        seeds, label="Solving", file=sys.stderr, show_pos=True, hidden=not sys.stderr.isatty()
    ) as bar:
        for seed in bar:
            found = solve_deal(variant, seed, budget)
            if sys.stderr.isatty():
                click.echo("\r\x1b[K", nl=False, err=True)  # Erase the progress bar.
            click.echo(json.dumps(found) if as_json else _describe(found))


def _describe(found: dict[str, Any]) -> str:
    lines = [f"{found['seed']}: {_WORDS[found['winnable']]}"]
    if found["bases"]:
        lines.append(
            "  " + ", ".join(f"{fan} {verdict}" for fan, verdict in found["bases"].items())
        )
    if found["line"]:
        text = f"{len(found['line'])} moves: {' '.join(found['line'])}"
        lines += textwrap.wrap(
            text, 80, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False
        )
    return "\n".join(lines)
