from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from django.db.backends.sqlite3 import base

from . import write_lock

_WRITES = ("INSERT", "UPDATE", "DELETE")


class DatabaseWrapper(base.DatabaseWrapper):
    """A SQLite connection that holds the write lock for each transaction and each lone write.

    A lone `INSERT ... RETURNING` commits as its rows are read, just after the lock is released.
    SQLite's own waiting covers that moment, but frequent inserts belong in `atomic()`.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.held_for_transaction = ExitStack()
        self.execute_wrappers.append(self.lock_single_write)

    def set_autocommit(self, autocommit: bool, *args: Any, **kwargs: Any) -> None:
        """Take the write lock before BEGIN, and release it before `on_commit` hooks run."""
        if autocommit:
            self.held_for_transaction.close()
            super().set_autocommit(autocommit, *args, **kwargs)
        else:
            self.ensure_connection()  # connecting turns autocommit on, which releases the lock
            with write_lock.acquire() as held:
                super().set_autocommit(autocommit, *args, **kwargs)
                self.held_for_transaction.push(held.pop_all())

    def close(self) -> None:
        try:
            super().close()
        finally:
            self.held_for_transaction.close()

    def lock_single_write(self, execute: Callable[..., Any], sql: str, *args: Any) -> Any:
        if self.in_atomic_block or not sql.lstrip()[:6].upper().startswith(_WRITES):
            return execute(sql, *args)
        with write_lock.acquire():
            return execute(sql, *args)
