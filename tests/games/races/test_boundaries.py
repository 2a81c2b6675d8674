"""What import-linter cannot see: a mode's columns or name in the core, or a write past the lock."""

import ast
import re
from pathlib import Path

import pytest

GAMES = Path(__file__).parents[3] / "games"
MODES = {path.stem for path in (GAMES / "modes").glob("[!_]*")}
COLUMNS = {"day", "earlier_wins", "rematch_id", "round", "series_id", "series_turn"}


@pytest.mark.parametrize("path", sorted((GAMES / "races").glob("*.py")), ids=lambda path: path.name)
def test_the_core_names_no_mode(path):
    words = set()
    for node in ast.walk(ast.parse(path.read_text())):
        match node:
            case ast.Attribute(attr=name) | ast.keyword(arg=str(name)):
                words |= set(name.split("__"))
            case ast.Constant(value=str(name)):
                words.add(name)
    assert {"quick", "series"} <= MODES
    assert words & (MODES | COLUMNS) == set()
    assert ("kind" in words) == (path.name == "kinds.py")


def test_a_stored_race_is_saved_only_by_its_lock():
    saving = re.compile(r"\b(race|offer)\.save\((?!force_insert)|Race\.objects.*\.(bulk_)?update\(")
    savers = [path.name for path in GAMES.rglob("*.py") if saving.search(path.read_text())]
    assert savers == ["locking.py"]


def test_the_race_page_names_no_mode():
    frontend = GAMES.parent / "frontend"
    scripts = frontend / "static/frontend/js"
    shared = [path for folder in ("race", "live", "play") for path in (scripts / folder).iterdir()]
    field = r"(race|round)\??\.(daily|ghost|is_rematch|practice|quick|series|void)\b"
    for path in [*shared, frontend / "templates/frontend/race.html"]:
        assert not re.search(rf'{field}|"\.\./(modes|series)/', path.read_text()), path
    for path in scripts.rglob("*.js"):
        if path.parent.name not in ("race", "modes"):
            assert not re.search(r'"[./]+/(race|modes)/', path.read_text()), path
