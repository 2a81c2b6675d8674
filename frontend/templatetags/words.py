"""Template filters that put names, games and dates into the reader's language.

Those that return HTML are for placeholders in `blocktranslate`, which can hold no other tag.
"""

from datetime import date

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from games.engine.views import Json
from games.models import User
from games.words import dates
from games.words.cards import variant_name
from games.words.caveats import describe_caveats
from games.words.names import bot_title, display_name

register = template.Library()
register.filter("bot_title", bot_title)
register.filter("display_name", display_name)
register.filter("variant_name", variant_name)
register.filter("with_words", describe_caveats)


@register.filter
def long_day(day: date) -> str:
    return dates.format_day(day)


@register.filter
def short_day(day: date) -> str:
    return dates.format_day(day, dates.SHORT_DAY)


@register.filter
def weekday_and_day(day: date) -> str:
    return dates.format_day(day, dates.DAY_WITH_WEEKDAY)


@register.filter
def month(day: date) -> str:
    return dates.format_day(day, dates.MONTH)


@register.filter
def isolated(name: str) -> SafeString:
    """Mark up a name so that no browser translates it, and it cannot reorder its sentence."""
    return format_html('<bdi translate="no">{}</bdi>', name)


@register.filter
def name_html(user: User | Json) -> SafeString:
    name, is_bot = (user.name, user.bot) if isinstance(user, User) else (user["name"], user["bot"])
    shown = isolated(display_name(name))
    return format_html('{} <span class="tag">{}</span>', shown, gettext("bot")) if is_bot else shown


@register.filter
def local_time(timestamp: str) -> SafeString:
    """Write a time in UTC, with the script that converts it to the visitor's time zone."""
    return format_html(
        '<time datetime="{}">{}</time><script type="module" src="{}"></script>',
        timestamp,
        dates.format_in_utc(timestamp),
        static("frontend/js/local-times.js"),
    )


@register.filter
def player_link(user: User) -> SafeString:
    return format_html(
        '<a class="player" href="{}">{}</a>', reverse("profile", args=[user.id]), name_html(user)
    )
