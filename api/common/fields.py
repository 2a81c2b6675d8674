"""DRF's fields, less their guessing: "2" is not a number, nor 1 true."""

from collections.abc import Iterable
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers


class Text(serializers.CharField):
    def __init__(self, **options: Any) -> None:
        # Services decide what is blank and what to trim, and say why in their own words.
        options.setdefault("allow_blank", True)
        super().__init__(trim_whitespace=False, **options)

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            raise serializers.ValidationError("Must be a string.")
        return data


@extend_schema_field({"type": ["string", "integer"]})
class Seed(Text):
    def to_internal_value(self, data: Any) -> str:
        if type(data) not in (str, int):
            raise serializers.ValidationError("Must be a string or a whole number.")
        return str(data)


class Whole(serializers.IntegerField):
    def to_internal_value(self, data: Any) -> int:
        if type(data) is int or (type(data) is float and data.is_integer()):
            return int(data)
        raise serializers.ValidationError("Must be a whole number.")


class Flag(serializers.BooleanField):
    def to_internal_value(self, data: Any) -> bool:
        if not isinstance(data, bool):
            raise serializers.ValidationError("Must be true or false.")
        return data


class OneOf(serializers.ChoiceField):
    def __init__(self, choices: Iterable[str], **options: Any) -> None:
        super().__init__([str(choice) for choice in choices], **options)

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str) or data not in self.choices:
            raise serializers.ValidationError(f"Must be one of {', '.join(self.choices)}.")
        return data
