"""Querysets that are built and compiled once. For a few rows, that is most of their cost."""

from collections.abc import Callable, Sequence
from functools import cache, wraps
from operator import itemgetter
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, transaction
from django.db.models import QuerySet
from django.db.models.base import ModelState
from django.db.models.query import FlatValuesListIterable, ModelIterable, ValuesListIterable
from django.db.models.sql import UpdateQuery

from games.models.statements import Outcome, Statement

P = ParamSpec("P")
Row = TypeVar("Row")

Changes = tuple[QuerySet[Any], dict[str, Any]]  # the rows, and what `update` would be given


def prepared(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Decorates a function from strings and integers to a queryset, to give its rows.

    It is called only once, so it must not branch or read the clock. Pass arguments by position.
    The rows are whole models, with any `select_related`, or else a `values_list`.
    """

    @cache
    def compile_for(*types: type) -> Callable[[Sequence[object]], list[Row]]:
        stand_ins = _stand_ins(types)
        queryset = build(*stand_ins)  # type: ignore[call-arg, arg-type]
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        run = _runner(build, stand_ins, *compiler.as_sql())
        convert, shape = _converter(compiler), _shaper(queryset, compiler)
        return lambda arguments: [shape(convert(row)) for row in run(arguments).rows]

    @wraps(build)
    def rows(*arguments: Any) -> list[Row]:
        return compile_for(*map(type, arguments))(arguments)

    return rows  # type: ignore[return-value]


def prepared_update(build: Callable[P, Changes]) -> Callable[P, int]:
    """As `prepared`, for `QuerySet.update`. It gives the number of rows that matched."""

    @cache
    def compile_for(*types: type) -> Callable[[Sequence[object]], Outcome]:
        stand_ins = _stand_ins(types)
        queryset, values = build(*stand_ins)  # type: ignore[call-arg, arg-type]
        query: Any = queryset.query.chain(UpdateQuery)
        query.add_update_values(values)
        return _runner(build, stand_ins, *query.get_compiler(DEFAULT_DB_ALIAS).as_sql())

    @wraps(build)
    def update(*arguments: Any) -> int:
        with transaction.mark_for_rollback_on_error():
            return compile_for(*map(type, arguments))(arguments).changed

    return update  # type: ignore[return-value]


def _stand_ins(types: Sequence[type]) -> list[object]:
    """Values that no query holds, by which to find where each argument goes."""
    if not all(issubclass(kind, str | int) for kind in types):
        raise TypeError("A prepared query takes only strings and integers.")
    return [
        f"stand-in {place}" if issubclass(kind, str) else 31_000 + place
        for place, kind in enumerate(types)
    ]


def _runner(
    build: Callable[..., object], stand_ins: list[object], sql: str, parameters: Sequence[object]
) -> Callable[[Sequence[object]], Outcome]:
    if any(each not in parameters for each in stand_ins):
        raise TypeError(f"{build.__name__} must pass each argument to the database as it is.")
    statement = Statement(sql)
    places = [
        (at, stand_ins.index(each)) for at, each in enumerate(parameters) if each in stand_ins
    ]

    def run(arguments: Sequence[object]) -> Outcome:
        given = list(parameters)
        for at, place in places:
            given[at] = arguments[place]
        return statement.run(given)

    return run


def _converter(compiler: Any) -> Callable[[Any], Any]:
    """From the database's values to Python's."""
    columns = [each[0] for each in compiler.select[: compiler.col_count]]
    steps = [
        (at, converter, column)
        for at, (converters, column) in compiler.get_converters(columns).items()
        for converter in converters
    ]

    def convert(row: Any) -> Any:
        row = list(row[: len(columns)])
        for at, converter, column in steps:
            if row[at] is not None:
                row[at] = converter(row[at], column, compiler.connection)
        return row

    return convert


def _shaper(queryset: Any, compiler: Any) -> Callable[[Any], Any]:
    if queryset._iterable_class is ValuesListIterable:
        return tuple
    if queryset._iterable_class is FlatValuesListIterable:
        return itemgetter(0)
    if queryset._iterable_class is not ModelIterable or compiler.annotation_col_map:
        raise TypeError("Prepare whole models with no annotation, or a values_list.")
    return _model_maker(compiler.klass_info, compiler.select)


def _model_maker(about: dict[str, Any], select: list[Any]) -> Callable[[Any], Any]:
    """It fills a model in as unpickling does, which takes a fifth of the time of `__init__`."""
    model, first, last = about["model"], about["select_fields"][0], about["select_fields"][-1]
    names = [each[0].target.attname for each in select[first : last + 1]]
    key_at = first + names.index(model._meta.pk.attname)
    related = [(each, _model_maker(each, select)) for each in about.get("related_klass_infos", [])]

    def make(row: Any) -> Any:
        if row[key_at] is None:  # of an outer join
            return None
        made = object.__new__(model)
        made._state = state = ModelState()
        state.db, state.adding = DEFAULT_DB_ALIAS, False
        vars(made).update(zip(names, row[first : last + 1], strict=True))
        for relation, make_other in related:
            relation["local_setter"](made, other := make_other(row))
            if other is not None:
                relation["remote_setter"](other, made)
        return made

    return make
