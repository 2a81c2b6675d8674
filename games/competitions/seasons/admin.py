from django.contrib import admin

from games.infra.admin import ReadOnlyAdmin

from .models import Season


@admin.register(Season)
class SeasonAdmin(ReadOnlyAdmin):
    list_display = fields = ("id", "name", "club", "host", "created_at")
    search_fields = ("=id", "name")
    ordering = ("-created_at",)
