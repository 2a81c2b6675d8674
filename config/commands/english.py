"""The engine's codes in English, for the commands that run with no site and so no settings."""

from typing import Any

from games.engine.errors import Reason


def explain(reason: Reason) -> str:
    _turn_off_translation()
    from games.words import reasons

    return reasons.explain(reason)


def describe_verdict(verdict: dict[str, Any]) -> dict[str, Any]:
    _turn_off_translation()
    from games.words import caveats

    return caveats.describe_verdict(verdict)


def _turn_off_translation() -> None:
    from django.conf import settings

    if not settings.configured:
        settings.configure(USE_I18N=False)
