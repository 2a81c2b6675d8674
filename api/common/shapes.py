"""The base serializers that define every request and response.

The schemas are generated from these serializers, and the clients' types from the schemas. Describe
a serializer with a comment, because its docstring would be inherited and published.
"""

from collections import defaultdict
from copy import deepcopy
from functools import cache
from typing import Any, ClassVar

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.engine.views import Json

_added_fields: defaultdict[type, Json] = defaultdict(dict)


class Shape(serializers.Serializer[Any]):
    example: ClassVar[Json]

    @classmethod
    def extend(cls, example: Json | None = None, **fields: Any) -> None:
        """Add fields to this serializer and its subclasses, and update its schema example."""
        _added_fields[cls] |= fields
        cls.example.update(example or {})

    def get_fields(self) -> Json:
        added = {
            name: field for base in type(self).mro() for name, field in _added_fields[base].items()
        }
        return super().get_fields() | deepcopy(added)


# The base of responses. It only documents what a selector builds, and tests check that they agree.
class Answer(Shape):
    pass


class Page(Answer):
    next = serializers.CharField(allow_null=True, help_text="The URL of the next page.")


# The base of request bodies. It validates their form, and services decide what is allowed.
class Body(Shape):
    @classmethod
    def read(cls, data: Any) -> Json:
        shape = cls(data=data)
        shape.is_valid(raise_exception=True)
        return dict(shape.validated_data)

    @classmethod
    def ignored_in(cls, data: Json) -> list[str]:
        """Return the names of the fields in `data` that have no effect. Nested ones are dotted."""
        names, fields = [], _fields_of(cls)
        for name, value in data.items():
            field = fields.get(name)
            if field is None:
                names.append(name)
            elif isinstance(field, Body) and isinstance(value, dict):
                names += [f"{name}.{inner}" for inner in field.ignored_in(value)]
        return names


@cache
def _fields_of(shape: type[Body]) -> Json:
    return shape().get_fields()


def card_list(*, hidden: bool = False, **options: Any) -> serializers.ListField:
    card = serializers.RegexField("^[A2-9TJQK][CDHS]$", allow_null=hidden)
    return serializers.ListField(child=card, **options)


def pile_list(
    help_text: str = "Each pile bottom card first.", *, hidden: bool = False
) -> serializers.ListField:
    return serializers.ListField(child=card_list(hidden=hidden), help_text=help_text)


def pair_list(first: str, second: str, *, help_text: str) -> serializers.ListField:
    """Return a field for a list of pairs, whose two items have these JSON types."""
    kinds = [{"type": first}, {"type": second}]
    pair = {"type": "array", "prefixItems": kinds, "minItems": 2, "maxItems": 2}

    @extend_schema_field(pair | {"items": kinds[0] if first == second else {}})
    class Pair(serializers.ListField):
        pass

    return serializers.ListField(child=Pair(), help_text=help_text)
