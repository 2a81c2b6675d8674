"""A read-only window on the data, and bans. Fields are listed, so no secret appears by default."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from django.contrib import admin, messages
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest

from .errors import Refusal
from .models import Challenge, Contest, Deal, Game, Move, Race, Series, User
from .moderation import bans

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
else:
    ModelAdmin = admin.ModelAdmin

admin.site.site_header = admin.site.site_title = "Duchess Race"
admin.site.unregister(Group)


class ReadOnlyAdmin(ModelAdmin):
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django allows a filter on any column, and ?seed__startswith= would spell a secret out.
        return lookup.removesuffix("__exact") in self.list_filter


@admin.register(User)
class UserAdmin(ReadOnlyAdmin):
    fields = ("id", "name", "handle", "bot", "is_active", "banned", "is_staff", "created_at")
    list_display = fields
    list_filter = ("bot", "banned", "is_staff")
    search_fields = ("=id", "name")
    ordering = ("-created_at",)
    actions = ("ban", "lift_ban")

    def has_ban_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.change_user")

    @admin.action(description="Ban the selected users", permissions=["ban"])
    def ban(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self._act(request, users, bans.ban, "Banned.")

    @admin.action(description="Lift the ban on the selected users", permissions=["ban"])
    def lift_ban(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self._act(request, users, bans.lift_ban, "Ban lifted.")

    def _act(
        self, request: HttpRequest, users: QuerySet[User], act: Callable[[User], None], done: str
    ) -> None:
        for user in users:
            try:
                act(user)
            except Refusal as refusal:
                self.message_user(request, f"{user}: {refusal.detail}", messages.ERROR)
            else:
                self.log_change(request, user, done)
                self.message_user(request, f"{user}: {done}")


@admin.register(Deal)
class DealAdmin(ReadOnlyAdmin):
    list_display = fields = ("id", "variant", "sealed", "open_seed", "commitment", "created_at")
    list_filter = ("variant", "sealed")
    search_fields = ("=id", "=commitment")
    ordering = ("-created_at",)

    @admin.display(description="seed")
    def open_seed(self, deal: Deal) -> str:
        return "(sealed)" if deal.sealed else deal.seed


@admin.register(Race)
class RaceAdmin(ReadOnlyAdmin):
    list_display = ("id", "status", "host", "deal", "seats", "public", "created_at")
    list_filter = ("status", "public")
    search_fields = ("=id", "=games__user__id", "games__user__name")
    search_help_text = "A race's id, or a player's name or id."
    ordering = ("-created_at",)


@admin.register(Series)
class SeriesAdmin(ReadOnlyAdmin):
    list_display = fields = ("id", "name", "host", "status", "rounds", "created_at")
    list_filter = ("status",)
    search_fields = ("=id", "name")
    ordering = ("-created_at",)


@admin.register(Contest)
class ContestAdmin(ReadOnlyAdmin):
    list_display = fields = ("id", "name", "host", "status", "seats", "closes_at", "created_at")
    list_filter = ("status",)
    search_fields = ("=id", "name")
    ordering = ("-created_at",)


@admin.register(Challenge)
class ChallengeAdmin(ReadOnlyAdmin):
    list_display = fields = ("id", "sender", "recipient", "status", "rated", "race", "created_at")
    list_filter = ("status", "rated")
    search_fields = ("=id", "sender__name", "recipient__name")
    ordering = ("-created_at",)


@admin.register(Game)
class GameAdmin(ReadOnlyAdmin):
    list_display = ("id", "race", "user", "status", "best", "best_ms", "place")
    list_filter = ("status",)
    search_fields = ("=race__id", "=user__id", "user__name")
    search_help_text = "A race's id, or a player's name or id."
    ordering = ("-id",)


@admin.register(Move)
class MoveAdmin(ReadOnlyAdmin):
    list_display = ("game", "seq", "move", "ms", "score")
    search_fields = ("=game__race__id",)
    ordering = ("-id",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Move]:
        # A rival's moves give away where the cards lie.
        return Move.objects.exclude(game__race__deal__sealed=True).exclude(move=Move.CLOSING)
