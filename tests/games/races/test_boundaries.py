"""What import-linter cannot see: a mode's columns or name in the core, or a write past the lock."""

import ast
import re
from pathlib import Path

import pytest
from django.apps import apps
from django.contrib.sessions.backends.db import SessionStore
from django.core.handlers.asgi import ASGIHandler
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.models import Model, QuerySet
from django.http import HttpRequest

GAMES = Path(__file__).parents[3] / "games"
MODES = {path.stem for path in (GAMES / "modes").glob("[!_]*")}
COLUMNS = {"day", "earlier_wins", "rematch_id", "round", "series_id", "series_turn"}


def test_only_what_is_built_on_the_modes_imports_one():
    built_on_modes = ("games/profiles/", "frontend/views/pages.py", "frontend/training/progress/")
    for folder in ("api", "config", "frontend", "games"):
        for path in (GAMES.parent / folder).rglob("*.py"):
            name = path.relative_to(GAMES.parent).as_posix()
            if not re.search("/(modes|competitions)/", name) and not name.startswith(
                built_on_modes
            ):
                assert not re.search(r"^from \w+\.modes\b", path.read_text(), re.M), name


def test_no_table_of_the_core_has_a_column_for_a_mode():
    for model in apps.get_app_config("games").get_models():
        assert not {field.name for field in model._meta.fields} & (MODES | COLUMNS), model


def test_nothing_uses_a_private_name_of_django():
    classes = (Model, QuerySet, HttpRequest, ASGIHandler, SessionStore, DatabaseWrapper)
    private = {name for cls in classes for name in dir(cls) if re.match("_[a-z]", name)}
    private |= {"_state", "_password", "_request", "_iterable_class", "_prefetched_objects_cache"}
    for folder in ("api", "config", "frontend", "games"):
        for path in (GAMES.parent / folder).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_text())):
                if isinstance(node, ast.Attribute) and ast.unparse(node.value) != "self":
                    assert node.attr not in private, path
                elif isinstance(node, ast.ClassDef) and node.bases:
                    assert not {getattr(each, "name", "") for each in node.body} & private, path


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
    assert ("kind" in words) == (path.name in ("kinds.py", "lobby.py"))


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
