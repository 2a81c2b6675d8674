"""Read-only admin pages for deals, races, games and moves. Sealed seeds are never shown."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.infra.admin import ReadOnlyAdmin
from games.models import Deal, Game, Move, Race

from .base import ModeratorsAdmin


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
class RaceAdmin(ModeratorsAdmin):
    list_display = ("id", "status", "host", "deal", "seats", "public", "created_at")
    list_filter = ("status", "public")
    search_fields = ("=id", "=games__user__id", "games__user__name")
    search_help_text = "A race's id, or a player's name or id."
    ordering = ("-created_at",)


@admin.register(Game)
class GameAdmin(ModeratorsAdmin):
    list_display = ("id", "race", "user", "status", "best", "best_ms", "place", "held")
    list_filter = ("status", "held")
    search_fields = ("=race__id", "=user__id", "user__name")
    search_help_text = "A race's id, or a player's name or id."
    ordering = ("-id",)


@admin.register(Move)
class MoveAdmin(ReadOnlyAdmin):
    list_display = ("game", "seq", "move", "ms", "score")
    search_fields = ("=game__race__id",)
    ordering = ("-id",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Move]:
        # Hide moves on sealed deals, since they reveal where the cards are.
        return Move.objects.exclude(game__race__deal__sealed=True).exclude(move=Move.CLOSING)
