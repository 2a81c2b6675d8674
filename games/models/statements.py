"""SQL that is compiled once and run often. For one row, compiling costs more than all the rest."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections, models

_CAN_RETURN = connections[DEFAULT_DB_ALIAS].features.can_return_columns_from_insert  # SQLite 3.35


class Outcome(NamedTuple):
    rows: list[Any]
    changed: int


class Statement:
    """SQL with Django's `%s` placeholders, for the default database."""

    def __init__(self, sql: str) -> None:
        self.sql = sql
        self._sqlite_sql = "%".join(part.replace("%s", "?") for part in sql.split("%%"))

    def run(self, parameters: Sequence[object]) -> Outcome:
        database = connections[DEFAULT_DB_ALIAS]
        is_watched = database.queries_logged or database.execute_wrappers
        if database.vendor == "sqlite" and database.connection and not is_watched:
            # Past Django's cursor, which would rewrite the placeholders anew each time.
            database.validate_no_broken_transaction()
            with database.wrap_database_errors:
                done = database.connection.execute(self._sqlite_sql, parameters)
                return Outcome(done.fetchall(), done.rowcount)
        with database.cursor() as cursor:
            cursor.execute(self.sql, parameters)  # type: ignore[arg-type]
            return Outcome(cursor.fetchall() if cursor.description else [], cursor.rowcount)


class PreparedSaves:
    """For a model that is saved often. `save` does all that it did, but reuses its SQL.

    Expressions, and any other database, are left to Django.
    """

    def _do_update(self: Any, *arguments: Any, **named: Any) -> Any:
        _, using, key, values, *_ = arguments
        changes = {field: value for field, _, value in values}
        if not _is_plain(using, changes):
            return super()._do_update(*arguments, **named)  # type: ignore[misc]
        parameters = _for_database(changes | {self._meta.pk: key})
        return _update(self._meta.pk, *changes).run(parameters).changed > 0

    def _do_insert(
        self, manager: Any, using: str, fields: list[Any], returning: list[Any], raw: bool
    ) -> Any:
        values = {} if raw else {field: field.pre_save(self, True) for field in fields}
        generated = tuple(field for field in returning if field not in values)
        if not (_is_plain(using, values) and _CAN_RETURN):
            return super()._do_insert(manager, using, fields, returning, raw)  # type: ignore[misc]
        for row in _insert(tuple(values), generated).run(_for_database(values)).rows:
            values |= zip(generated, row, strict=True)
        return [[values[field] for field in returning]]


def _is_plain(using: str, values: dict[Any, Any]) -> bool:
    has_expressions = any(hasattr(value, "resolve_expression") for value in values.values())
    return bool(values) and using == DEFAULT_DB_ALIAS and not has_expressions


def _for_database(values: dict[Any, Any]) -> list[Any]:
    database = connections[DEFAULT_DB_ALIAS]
    return [field.get_db_prep_save(value, database) for field, value in values.items()]


@cache
def _update(key: Any, *fields: Any) -> Statement:
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    return Statement(f'UPDATE {_table_of(key)} SET {changes} WHERE "{key.column}" = %s')


@cache
def _insert(fields: tuple[Any, ...], generated: tuple[Any, ...]) -> Statement:
    places = ", ".join(["%s"] * len(fields))
    sql = f"INSERT INTO {_table_of(fields[0])} ({_columns(fields)}) VALUES ({places})"
    return Statement(f"{sql} RETURNING {_columns(generated)}" if generated else sql)


def _table_of(field: "models.Field[Any, Any]") -> str:
    return f'"{field.model._meta.db_table}"'


def _columns(fields: Sequence[Any]) -> str:
    return ", ".join(f'"{field.column}"' for field in fields)
