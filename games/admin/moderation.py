"""Admin pages for moderators: users, the report queue and the audit log."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from games.errors import Forbidden, Refusal
from games.infra.locks import named_lock
from games.infra.lookup import is_id
from games.models import Notice, Report, Sanction, User
from games.moderation import bans

from .base import ModeratorsAdmin
from .case import case_page


def _exclude_own_case(request: HttpRequest, rows: QuerySet[Any]) -> QuerySet[Any]:
    """Exclude rows about the signed-in moderator, unless they are a superuser.

    Those rows would show the moderator who reported and judged them.
    """
    return rows if request.user.is_superuser else rows.exclude(user=request.user.pk)


def _case_address(user_id: str, race_id: str | None) -> str:
    return reverse("admin:case", args=[user_id]) + (f"?race={race_id}" if race_id else "")


def _link_to_case(user_id: str, label: str, race_id: str | None = None) -> str:
    return format_html('<a href="{}"><bdi>{}</bdi></a>', _case_address(user_id, race_id), label)


class BanTerms(forms.Form):
    reason = forms.CharField(max_length=500, label="Reason, which they are told")
    days = forms.IntegerField(
        required=False, min_value=1, max_value=3650, label="Days. Empty has no end"
    )


def _ban_unless_banned(user: User, moderator: User, reason: str, days: int | None) -> None:
    with named_lock(f"case of {user.id}"):
        if User.objects.filter(pk=user.pk, banned=True).exists():
            raise Forbidden("They are banned already, and that ban is unchanged.")
        bans.ban(user, moderator, reason, days)


@admin.register(User)
class UserAdmin(ModeratorsAdmin):
    fields = ("id", "name", "handle", "bot", "is_active", "banned", "is_staff", "created_at")
    list_display = (*fields, "case")
    list_filter = ("bot", "banned", "is_staff")
    search_fields = ("=id", "name", "handle")
    ordering = ("-created_at",)
    actions = ("ban", "lift_ban")

    def get_urls(self) -> list[URLPattern]:
        case = path("<user_id>/case/", self.admin_site.admin_view(case_page), name="case")
        return [case, *super().get_urls()]

    def case(self, user: User) -> str:
        return _link_to_case(user.id, "Moderate")

    @admin.action(description="Ban the selected users…", permissions=["moderate"])
    def ban(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        """Ask for a reason and a duration, then ban the selected users who are not yet banned."""
        form = BanTerms(request.POST if "confirm" in request.POST else None)
        if not form.is_valid():
            context = {"title": "Ban these users?", "users": users, "form": form}
            context |= self.admin_site.each_context(request)
            return render(request, "admin/games/ban.html", context)
        self._act(request, users, partial(_ban_unless_banned, **form.cleaned_data), "Banned.")
        return None

    @admin.action(description="Lift the ban on the selected users", permissions=["moderate"])
    def lift_ban(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self._act(request, users, bans.lift_ban, "Ban lifted.")

    def _act(
        self, request: HttpRequest, users: QuerySet[User], act: Callable[..., None], done: str
    ) -> None:
        for user in users:
            try:
                act(user, request.user)
            except Refusal as refusal:
                self.message_user(request, f"{user}: {refusal.detail}", messages.ERROR)
            else:
                self.message_user(request, f"{user}: {done}")


class IsOpen(admin.SimpleListFilter):
    """A list filter that shows open reports by default, and closed ones on request."""

    title, parameter_name = "state", "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("closed", "Closed")]

    def choices(self, changelist: Any) -> Any:
        first, *others = super().choices(changelist)
        return [{**first, "display": "Open"}, *others]

    def queryset(self, request: HttpRequest, reports: QuerySet[Report]) -> QuerySet[Report]:
        return reports.filter(closed_at__isnull=self.value() != "closed")


@admin.register(Report)
class ReportAdmin(ModeratorsAdmin):
    list_display = ("player", "reason", "source", "excerpt", "created_at")
    list_display_links = None
    list_filter = (IsOpen, "reason")
    list_select_related = ("user", "reporter")
    search_fields = ("=user__id", "user__name")
    ordering = ("created_at",)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup == IsOpen.parameter_name or super().lookup_allowed(lookup, value, request)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return _exclude_own_case(request, Report.objects.all())

    def player(self, report: Report) -> str:
        return _link_to_case(report.user_id, report.user.name, report.race_id)

    @admin.display(description="from")
    def source(self, report: Report) -> str:
        return report.reporter.name if report.reporter else "(a flag)"

    @admin.display(description="note")
    def excerpt(self, report: Report) -> str:
        return report.note[:120]

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        report = get_object_or_404(Report, pk=object_id if is_id(object_id) else "")
        return redirect(_case_address(report.user_id, report.race_id))


@admin.register(Sanction)
class SanctionAdmin(ModeratorsAdmin):
    list_display = fields = (
        "created_at",
        "kind",
        "user",
        "moderator",
        "message",
        "race",
        "read_at",
    )
    list_filter = ("kind",)
    list_select_related = ("user", "moderator", "race")
    search_fields = ("=user__id", "user__name", "moderator__name")
    ordering = ("-created_at",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Sanction]:
        notice = Notice.objects.filter(pk=OuterRef("pk"))
        return _exclude_own_case(
            request, Sanction.objects.annotate(read=Subquery(notice.values("read_at")))
        )

    def read_at(self, sanction: Any) -> datetime | None:
        return sanction.read  # type: ignore[no-any-return]
