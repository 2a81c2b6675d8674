"""The names that the site gives to users. js/lib/names.js does the same for the browser.

They are stored and signed in English, and nobody can choose one, so each serves as its own code.
"""

import re

from django.utils.translation import gettext, pgettext_lazy

from games.models.users import ERASED_NAME

_HOUSE_BOT = re.compile(r"[A-Z][a-z]+( \d+)? \(level ([1-5])\)")
_PLACEHOLDER = re.compile(r"Player #(\w+)")
_BOT_TITLES = {
    "1": pgettext_lazy("house bot", "Page"),
    "2": pgettext_lazy("house bot", "Squire"),
    "3": pgettext_lazy("house bot", "Baroness"),
    "4": pgettext_lazy("house bot", "Countess"),
    "5": pgettext_lazy("house bot", "Duchess"),
}


def bot_title(level: int) -> str:
    return str(_BOT_TITLES[str(level)])


def display_name(name: str) -> str:
    """Translate a name that the site gave. A name that a person chose is returned unchanged."""
    if name == ERASED_NAME:
        return gettext("Deleted player")
    if placeholder := _PLACEHOLDER.fullmatch(name):
        return gettext("Player #%(id)s") % {"id": placeholder[1]}
    if bot := _HOUSE_BOT.fullmatch(name):
        title = f"{_BOT_TITLES[bot[2]]}{bot[1] or ''}"
        return gettext("%(title)s (level %(level)s)") % {"title": title, "level": bot[2]}
    return name
