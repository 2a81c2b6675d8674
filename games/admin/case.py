"""The case page, where a moderator reviews the evidence on a player and makes a decision."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.errors import Refusal
from games.infra.idempotency import Answer, run_idempotently
from games.infra.lookup import is_id
from games.models import Game, Race, Sanction, User
from games.models.base import new_id
from games.moderation import actions, audit, bans, reports, results, titles

from .base import may_moderate
from .timing import timing_chart

_RACES_LISTED = 30


class Decision(forms.Form):
    action = forms.ChoiceField(widget=forms.RadioSelect, label="Decision")
    reason = forms.CharField(
        required=False, max_length=500, widget=forms.Textarea({"rows": 2}), label="Reason"
    )
    days = forms.IntegerField(required=False, min_value=1, max_value=3650, label="Days of a ban")

    NEED_NO_REASON = ("dismiss", "release", "release_all", "lift_ban")

    def __init__(self, data: Any, choices: dict[str, str]) -> None:
        super().__init__(data)
        self.fields["action"].choices = choices  # type: ignore[attr-defined]

    def clean(self) -> None:
        action = self.cleaned_data.get("action")
        if action and action not in self.NEED_NO_REASON and not self.cleaned_data.get("reason"):
            self.add_error("reason", "Give a reason. The player is told it.")
        if self.cleaned_data.get("days") and action not in ("ban", "ban_for_cheating"):
            self.add_error("days", "Only a ban has an end. Leave this empty.")


def case_page(request: HttpRequest, user_id: str) -> HttpResponse:
    # Moderators may not open their own case, which would show who reported them.
    if not may_moderate(request) or (user_id == request.user.pk and not request.user.is_superuser):
        raise PermissionDenied
    if not (player := is_id(user_id) and User.objects.filter(pk=user_id).first()):
        raise Http404
    games = player.games.select_related("race__deal", "screening").order_by("-pk")
    race_id = request.GET.get("race", "")
    race = Race.objects.filter(pk=race_id).first() if is_id(race_id) else None
    game = games.filter(race=race).first() if race else None
    form = Decision(request.POST or None, _choices(player, race, game))
    try:
        if request.method == "POST" and _decide_once(request, form, player, race, game):
            messages.success(request, "Done. It is recorded under Sanctions.")
            return redirect("admin:games_report_changelist")
    except Refusal as refusal:
        form.add_error(None, refusal.detail)
    context = {
        **admin.site.each_context(request),
        "title": player.name,
        "player": player,
        "form": form,
        "page_key": request.POST.get("page_key") or new_id(),
        "reports": player.reports.filter(closed_at=None).select_related("reporter"),
        "race": race,
        "game": game,
        "chart": game and game.seq and timing_chart(game),
        "games": games[:_RACES_LISTED],
        "lobbies": player.hosted_races.filter(public=True, status__in=Race.LIVE, rated=False),
        "history": player.sanctions.select_related("moderator").order_by("-created_at"),
    }
    return render(request, "admin/games/case.html", context)


def _decide_once(
    request: HttpRequest, form: Decision, player: User, race: Race | None, game: Game | None
) -> bool:
    """Carry out a moderator's decision, unless it is a resubmission of the same form.

    Return False if the form is invalid.
    """

    def decide() -> Answer:
        if not form.is_valid():
            raise _NotValid
        _carry_out(request, player, race, game, **form.cleaned_data)
        # Close only the reports that the page showed, since others may have arrived later.
        shown = [*filter(is_id, request.POST.getlist("report"))]
        reports.close(player.reports.filter(pk__in=shown))
        return 200, b""

    assert isinstance(request.user, User)
    decision = [request.POST.get(name) for name in form.fields]
    key = repr([request.POST.get("page_key") or new_id(), decision])
    try:
        run_idempotently(request.user, key, b"", decide)
    except _NotValid:
        return False
    return True


class _NotValid(Exception):
    """Raised for an invalid form, to roll back its idempotency receipt."""


def _choices(player: User, race: Race | None, game: Game | None) -> dict[str, str]:
    """Return the labels of the decisions that apply to this player, by action."""
    is_listed = race and race.host_id == player.id and race.public and race.status in Race.LIVE
    offered = {
        "dismiss": ("Do nothing", True),
        "warn": ("Warn", True),
        "rename": (f"Take their name away: “{player.name}”", True),
        **{
            f"rename:{key}": (f"Take away their earlier name, “{name}”", True)
            for key, name in _earlier_names(player).items()
        },
        **{
            f"retitle:{key}": (f"Remove their title “{title}”", True)
            for key, title in titles.given_by(player).items()
        },
        "hide_lobby": ("Hide this lobby", is_listed),
        "hold": ("Hold this result", game and game.place and not game.held and not player.bot),
        "release": ("Release this result", game and game.held),
        "release_all": ("Release all their held results", player.games.exclude(held="").exists()),
        "ban": ("Replace their ban with this one" if player.banned else "Ban", True),
        "ban_for_cheating": (
            "Ban for cheating, and give their opponents' points back"
            + (", in place of their ban" if player.banned else ""),
            True,
        ),
        "lift_ban": ("Lift the ban", player.banned),
    }
    return {action: label for action, (label, applies) in offered.items() if applies}


def _earlier_names(player: User) -> dict[str, str]:
    """Return the player's former names that have open reports, keyed by a report's id."""
    reported = player.reports.filter(closed_at=None).exclude(name__in=["", player.name])
    return {key: name for name, key in dict(reported.values_list("name", "pk")).items()}


def _carry_out(
    request: HttpRequest,
    player: User,
    race: Race | None,
    game: Game | None,
    *,
    action: str,
    reason: str,
    days: int | None,
) -> None:
    moderator = request.user
    assert isinstance(moderator, User)
    action, _, subject = action.partition(":")
    match action:
        case "dismiss":
            audit.record(Sanction.Kind.DISMISSAL, player, moderator, "nothing_done", reason)
        case "warn":
            actions.warn(player, moderator, reason)
        case "rename" if subject:
            actions.remove_earlier_name(player, _earlier_names(player)[subject], moderator, reason)
        case "rename":
            actions.remove_name(player, moderator, reason)
        case "retitle":
            titles.remove(titles.given_by(player)[subject], player, moderator, reason)
        case "hide_lobby" if race:
            actions.hide_lobby(race.id, moderator, reason)
        case "hold" if game:
            results.hold(game, moderator, reason)
        case "release" if game:
            results.release([game], moderator, reason)
        case "release_all":
            results.release(player.games.exclude(held="").order_by("race"), moderator, reason)
        case "ban" | "ban_for_cheating":
            bans.ban(player, moderator, reason, days, for_cheating=action != "ban")
        case "lift_ban":
            bans.lift_ban(player, moderator, reason)
