from django.contrib import admin

from games.infra.admin import ReadOnlyAdmin

from .models import Series


@admin.register(Series)
class SeriesAdmin(ReadOnlyAdmin):
    list_display = fields = ("id", "name", "host", "status", "rounds", "created_at")
    list_filter = ("status",)
    search_fields = ("=id", "name")
    ordering = ("-created_at",)
