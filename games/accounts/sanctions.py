"""The sentences that tell a user what a moderator did. A sanction stores a code and its values."""

from django.utils.translation import gettext, gettext_lazy

from games.engine.views import Json
from games.words.dates import MOMENT, format_in_utc
from games.words.names import display_name

_SENTENCES = {
    "warned": gettext_lazy("A moderator has warned you."),
    "nothing_done": gettext_lazy("Nothing was done."),
    "guest_name_removed": gettext_lazy(
        "The name “%(removed)s” was removed. You are now shown as %(shown_as)s. You can choose a "
        "new name in Settings."
    ),
    "account_name_removed": gettext_lazy(
        "The name “%(removed)s” was removed. You are now shown as %(shown_as)s. You can choose a "
        "new name in Settings. Until you do, sign in with your old one."
    ),
    "earlier_name_removed": gettext_lazy("Your earlier name “%(removed)s” was removed."),
    "name_restored": gettext_lazy("You are shown as %(shown_as)s again."),
    "title_removed": gettext_lazy("Your title “%(removed)s” was removed."),
    "lobby_hidden": gettext_lazy(
        "A moderator has taken your race off the public list. Its link still works."
    ),
    "held": gettext_lazy("A moderator has held your result of %(when)s out of ratings and tables."),
    "released": gettext_lazy(
        "A moderator has released your result of %(when)s, and it now counts."
    ),
    "winner_held": gettext_lazy("A moderator has held the result of a player who beat you."),
    "winner_released": gettext_lazy(
        "A moderator has released the held result of a player who beat you, so it counts."
    ),
    "winner_banned": gettext_lazy(
        "A player who beat you has been banned for cheating, so their wins no longer count."
    ),
    "banned": gettext_lazy("You have been banned."),
    "banned_until": gettext_lazy("You have been banned, until %(when)s."),
    "banned_for_cheating": gettext_lazy("You have been banned for cheating."),
    "banned_for_cheating_until": gettext_lazy("You have been banned for cheating, until %(when)s."),
    "ban_ended": gettext_lazy("The ban has ended."),
    "ban_ended_for": gettext_lazy("The ban has ended. It was for: %(why)s"),
}


def describe_sanction(values: Json) -> str:
    """Return what was done and why. A moderator's own reason is shown as they wrote it.

    A sanction from before version 1.2 has no code, but only its `message` in English.
    """
    if "code" not in values:
        return str(values["message"])
    words = {
        "when": values.get("when") and format_in_utc(values["when"], MOMENT),
        "shown_as": display_name(values.get("shown_as", "")),
    }
    sentences = [str(_SENTENCES[values["code"]]) % (values | words)]
    if rating := values.get("rating"):
        sentences.append(gettext("Your rating is now %(rating)s.") % {"rating": rating})
    elif "rating" in values:
        sentences.append(gettext("No rated race of yours counts now."))
    if values.get("by_word_list"):
        sentences.append(gettext("Reason: this site does not allow it."))
    if reason := values.get("reason"):
        sentences.append(gettext("Reason: %(reason)s") % {"reason": reason})
    return " ".join(sentences)
