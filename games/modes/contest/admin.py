from django.contrib import admin

from games.infra.admin import ReadOnlyAdmin

from .models import Contest


@admin.register(Contest)
class ContestAdmin(ReadOnlyAdmin):
    list_display = fields = ("id", "name", "host", "status", "seats", "closes_at", "created_at")
    list_filter = ("status",)
    search_fields = ("=id", "name")
    ordering = ("-created_at",)
