"""Dates and times in words. They are in UTC, since the server knows no reader's time zone."""

from datetime import date, datetime

from django.utils import dateformat
from django.utils.translation import pgettext_lazy

from games.errors import Translatable

# Translators: A date's letters are those of Django's `date` filter. A backslash keeps a letter.
LONG_DAY = pgettext_lazy("date format", "j F Y")
SHORT_DAY = pgettext_lazy("date format", "j M Y")
DAY_WITH_WEEKDAY = pgettext_lazy("date format", "l j F Y")
MONTH = pgettext_lazy("date format", "F Y")
NEAR_MOMENT = pgettext_lazy("date format", "D j M, H:i")
MOMENT = pgettext_lazy("date format", "j F Y, H:i")


def format_day(day: date, pattern: Translatable = LONG_DAY) -> str:
    return dateformat.format(day, str(pattern))


def format_in_utc(timestamp: str, pattern: Translatable = NEAR_MOMENT) -> str:
    return f"{format_day(datetime.fromisoformat(timestamp), pattern)} UTC"
