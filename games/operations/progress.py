"""Progress reports for long commands, as plain lines on stderr that also suit a log."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.migrations.executor import MigrationExecutor

from games import clock

REPORT_EVERY_S = 5.0


@dataclass
class Progress:
    detail: str = "still working"


def print_status(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


@contextmanager
def stage(title: str) -> Iterator[Progress]:
    """Print a stage's title, then print its progress from a thread every few seconds."""
    progress, began, is_over = Progress(), time.monotonic(), threading.Event()

    def report() -> None:
        while not is_over.wait(REPORT_EVERY_S):
            elapsed = clock.stopwatch(int((time.monotonic() - began) * 1000))
            print_status(f"  {progress.detail} ({elapsed} so far)")

    print_status(f"{title}...")
    reporter = threading.Thread(target=report, daemon=True)
    reporter.start()
    try:
        yield progress
    finally:
        is_over.set()
        reporter.join()


def migrate_with_progress(title: str, database: str = DEFAULT_DB_ALIAS) -> None:
    """Migrate a database, reporting progress unless it is new or already up to date."""
    executor = MigrationExecutor(connections[database])
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    options = {"database": database, "verbosity": 0, "interactive": False}
    if not (plan and executor.loader.applied_migrations):
        call_command("migrate", **options)
        return
    with stage(title) as progress:
        call_command(_ReportingMigrate([each for each, _ in plan], progress), **options)


class _ReportingMigrate(migrate.Command):
    def __init__(self, plan: list[Any], progress: Progress) -> None:
        super().__init__()
        self._plan, self._progress = plan, progress

    def migration_progress_callback(
        self, action: str, migration: Any = None, fake: bool = False
    ) -> None:
        if action == "apply_start":
            step = self._plan.index(migration) + 1
            self._progress.detail = f"step {step} of {len(self._plan)}, {migration.name}"
