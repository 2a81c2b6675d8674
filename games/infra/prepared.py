"""Queries whose SQL is compiled once. For one row, compiling costs more than all the rest."""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet

P = ParamSpec("P")
Row = TypeVar("Row")

# Values that no query holds, by which to find where each argument goes.
_STAND_INS: dict[type, Callable[[int], object]] = {
    str: lambda place: f"stand-in {place}",
    int: lambda place: 31_000 + place,
}


def prepared(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Decorates a function from strings and integers to a queryset, to give its rows.

    It is called only once, so it must not branch or read the clock. Pass arguments by position.
    """

    @cache
    def compile_for(*types: type) -> tuple[Any, Any, str, list[object], list[object]]:
        stand_ins = [_STAND_INS[kind](place) for place, kind in enumerate(types)]
        queryset = build(*stand_ins)  # type: ignore[call-arg, arg-type]
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        if any(each not in parameters for each in stand_ins):
            raise TypeError(f"{build.__name__} must pass each argument to the database as it is.")
        columns = [each[0] for each in compiler.select[: compiler.col_count]]
        converters = compiler.get_converters(columns)
        compiler.get_converters = lambda expressions: converters
        return queryset, compiler, sql, list(parameters), stand_ins

    @wraps(build)
    def rows(*arguments: Any) -> list[Row]:
        template, compiled, sql, parameters, stand_ins = compile_for(*map(type, arguments))
        given = dict(zip(stand_ins, arguments, strict=True))
        compiler, queryset = _shallow_copy(compiled), _shallow_copy(template)
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.as_sql = lambda: (sql, tuple(given.get(each, each) for each in parameters))
        queryset._query = _shallow_copy(template.query)
        queryset._query.get_compiler = lambda *args, **kwargs: compiler
        return list(queryset)

    return rows  # type: ignore[return-value]


def _shallow_copy(original: Any) -> Any:
    """`copy.copy` would run a queryset, in order to pickle it."""
    twin = object.__new__(type(original))
    vars(twin).update(vars(original))
    return twin
