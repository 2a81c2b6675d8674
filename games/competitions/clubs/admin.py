from django.contrib import admin

from games.infra.admin import ReadOnlyAdmin

from .models import Club


@admin.register(Club)
class ClubAdmin(ReadOnlyAdmin):
    list_display = fields = ("id", "name", "owner", "listed", "time_zone", "created_at")
    list_filter = ("listed",)
    search_fields = ("=id", "name")
    ordering = ("-created_at",)
