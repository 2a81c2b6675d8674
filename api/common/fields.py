"""Strict versions of DRF's fields, which do not coerce "2" to a number or 1 to true."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games import clock


class Text(serializers.CharField):
    def __init__(self, **options: Any) -> None:
        # Services handle blank text and trimming, with their own error messages.
        options.setdefault("allow_blank", True)
        super().__init__(trim_whitespace=False, **options)

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            raise serializers.ValidationError(gettext("Must be a string."))
        return data


@extend_schema_field({"type": ["string", "integer"]})
class Seed(Text):
    def to_internal_value(self, data: Any) -> str:
        if type(data) not in (str, int):
            raise serializers.ValidationError(gettext("Must be a string or a whole number."))
        return str(data)


@extend_schema_field({"type": "string", "format": "date-time"})
class Moment(serializers.Field[datetime, str, str, Any]):
    """A datetime field that requires a time zone, where DRF's own would assume UTC."""

    def to_internal_value(self, data: Any) -> datetime:
        try:
            moment = datetime.fromisoformat(data.strip().upper())
            if moment.tzinfo is None:
                raise serializers.ValidationError(
                    gettext(
                        "That time has no zone. Write it like 2027-01-05T19:30:00+01:00, or with "
                        "Z for UTC."
                    )
                )
            return clock.to_datetime(clock.to_ms(moment.astimezone(UTC)))
        except (AttributeError, ValueError, OverflowError):
            raise serializers.ValidationError(
                gettext(
                    "Must be a date and time, like 2027-01-05T19:30:00+01:00, or with Z for UTC."
                )
            ) from None


@extend_schema_field({"type": "string", "examples": ["2027-03-09T19:00"]})
class LocalTime(serializers.Field[datetime, str, str, Any]):
    """A date and time on some zone's clocks. It is naive, unless it was given with an offset."""

    def to_internal_value(self, data: Any) -> datetime:
        with suppress(AttributeError, ValueError):
            text = data.strip().upper()
            moment = datetime.fromisoformat(text).replace(microsecond=0)
            if ":" in text and 2000 <= moment.year < 3000:
                return moment
        raise serializers.ValidationError(
            gettext("Must be a date and time on the club’s clocks, like 2027-03-09T19:00.")
        )


class Whole(serializers.IntegerField):
    def to_internal_value(self, data: Any) -> int:
        if type(data) is int or (type(data) is float and data.is_integer()):
            return int(data)
        raise serializers.ValidationError(gettext("Must be a whole number."))


class Flag(serializers.BooleanField):
    def to_internal_value(self, data: Any) -> bool:
        if not isinstance(data, bool):
            raise serializers.ValidationError(gettext("Must be true or false."))
        return data


class OneOf(serializers.ChoiceField):
    def __init__(self, choices: Iterable[str], **options: Any) -> None:
        super().__init__([str(choice) for choice in choices], **options)

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str) or data not in self.choices:
            raise serializers.ValidationError(
                gettext("Must be one of %(choices)s.") % {"choices": ", ".join(self.choices)}
            )
        return data
