"""An idle server's work must not grow with the site's history."""

import re

import pytest
from django.apps import apps
from django.db import connection
from django.db.backends.utils import CursorWrapper

from games.operations.cleanup import clean_up
from tests.support.clients import Client
from tests.support.needs import eventually

# These hold only what is current, or a fixed number of rows.
_SHORT_TABLES = (
    "raceclock site worker presence bulletin pooleddeal botseat receipt challenge signingkey"
)


@pytest.fixture
def queries(monkeypatch):
    seen, execute = {}, CursorWrapper._execute

    def note(self, sql, parameters, *rest):
        if sql.lstrip().startswith(("SELECT", "UPDATE", "DELETE")):
            seen[sql] = parameters
        return execute(self, sql, parameters, *rest)

    monkeypatch.setattr(CursorWrapper, "_execute", note)
    return seen


def scans_of_history(sql, parameters):
    """The steps of its plan that read the whole of a table that grows."""
    short = {f"games_{name}" for name in _SHORT_TABLES.split()} | {"tournaments_arenaschedule"}
    partial = {
        index.name
        for model in apps.get_models()
        for index in model._meta.indexes
        if index.condition
    }
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute(f"EXPLAIN QUERY PLAN {sql}", parameters)
            scan = r"SCAN (\w+)(?: USING (?:COVERING )?INDEX (\w+))?"
        else:
            cursor.execute("SET enable_seqscan = off")  # an empty table would always get one
            cursor.execute(f"EXPLAIN {sql}", parameters)
            scan = r"Seq Scan on (\w+)()"
        steps = re.findall(scan, "\n".join(str(row[-1]) for row in cursor.fetchall()))
        if connection.vendor != "sqlite":
            cursor.execute("RESET enable_seqscan")
    aliases = {alias: table for table, alias in re.findall(r'"(\w+)" "?([A-Z]\d+)', sql)}
    return [
        table
        for table, index in steps
        if aliases.get(table, table) not in {*short, "subquery"} and index not in partial
    ]


def test_no_recurring_query_reads_a_whole_table(queries, patchable_server):
    clean_up(only_recent=True)
    with Client.guest(patchable_server).events():
        eventually(lambda: any("games_presence" in sql for sql in list(queries)))
        eventually(lambda: any('"ready_until" <' in sql for sql in list(queries)))
    assert len(queries) > 30
    scans = {sql: scans_of_history(sql, each) for sql, each in list(queries.items())}
    faults = [f"{tables}: {sql[sql.find(' FROM ') :]}" for sql, tables in scans.items() if tables]
    assert not faults, "\n".join(faults)
