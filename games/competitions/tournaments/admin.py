from django.contrib import admin

from games.infra.admin import ReadOnlyAdmin

from .models import Tournament


@admin.register(Tournament)
class TournamentAdmin(ReadOnlyAdmin):
    list_display = fields = ("id", "name", "host", "format", "status", "public", "created_at")
    list_filter = ("status", "format")
    search_fields = ("=id", "name")
    ordering = ("-created_at",)
