"""The result of `duchess-bot evaluate`, as data and as text."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from .figures import difference, house_wins, win_rate
from .offline import Outcome, seed_of

Json = dict[str, Any]
_FAULTS_SHOWN = 3


class Run(NamedTuple):
    file: str
    outcomes: list[Outcome]  # in the order of the deals

    @property
    def won(self) -> list[bool]:
        return [each.is_won for each in self.outcomes]


def report(runs: Sequence[Run], variant: str) -> Json:
    """Describe the first run, beside the house bots and any second run."""
    first, *others = runs
    house = house_wins(len(first.won)) if variant == "duchess" else {}
    return _describe(first) | {
        "variant": variant,
        "house": [
            {"level": level, **win_rate(won), "lead": difference(first.won, won)}
            for level, won in house.items()
        ],
        "other": next(
            (_describe(run) | {"lead": difference(first.won, run.won)} for run in others), None
        ),
    }


def as_text(found: Json) -> str:
    bots = [found, *filter(None, [found["other"]])]
    rows = [(each["file"], each) for each in bots]
    rows += [(f"House bot, level {each['level']}", each) for each in found["house"]]
    width = max(len(name) for name, _ in rows)
    heading = f"{found['deals']:,} deal{'s' * (found['deals'] != 1)}"
    lines = [f"{heading:<{width}}    Wins  95% interval    {found['file']} is"]
    for name, row in rows:
        low, high = row["interval"]
        rate = f"{row['win_rate']:6.1%}  {low:5.1%} to {high:5.1%}"
        lines.append(f"{name:<{width}}  {rate}  {_lead(row['lead']) if 'lead' in row else ''}")
    if len(found["faults"]) == found["deals"]:
        lines = [f"{found['file']} finished no game."]
    for bot in bots:
        if faults := bot["faults"]:
            lines += ["", f"Games that {bot['file']} lost by a fault: {len(faults):,}"]
            lines += [
                f"  Deal {each['deal']}, move {each['seq']}: {each['detail']}"
                for each in faults[:_FAULTS_SHOWN]
            ]
    return "\n".join(line.rstrip() for line in lines)


def _describe(run: Run) -> Json:
    faults = [
        {
            "deal": each.number,
            "seed": seed_of(each.number),
            "seq": len(each.moves) + 1,
            "detail": each.fault,
        }
        for each in run.outcomes
        if each.fault
    ]
    return {"file": run.file, **win_rate(run.won), "faults": faults}


def _lead(lead: Json) -> str:
    low, high = lead["interval"]
    verdict = "better" if low > 0 else "worse" if high < 0 else "too close to call"
    return (
        f"{verdict}: {100 * lead['difference']:+.1f} points ({100 * low:+.1f} to {100 * high:+.1f})"
    )
