"""A read-only window on the data. Fields are listed, so that no secret appears by default."""

from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest

from .models import Deal, Game, Move, Race, User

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
    list_display = fields = ("id", "name", "handle", "bot", "is_active", "is_staff", "created_at")
    list_filter = ("bot", "is_staff")
    search_fields = ("=id", "name")
    ordering = ("-created_at",)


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
    search_fields = ("=id",)
    ordering = ("-created_at",)


@admin.register(Game)
class GameAdmin(ReadOnlyAdmin):
    list_display = ("id", "race", "user", "status", "best", "best_ms", "place")
    list_filter = ("status",)
    search_fields = ("=race__id", "=user__id")
    ordering = ("-id",)


@admin.register(Move)
class MoveAdmin(ReadOnlyAdmin):
    list_display = ("game", "seq", "move", "ms", "score")
    search_fields = ("=game__race__id",)
    ordering = ("-id",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Move]:
        # A rival's moves give away where the cards lie.
        return Move.objects.exclude(game__race__deal__sealed=True).exclude(move=Move.CLOSING)
