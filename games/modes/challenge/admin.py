from django.contrib import admin

from games.infra.admin import ReadOnlyAdmin

from .models import Challenge


@admin.register(Challenge)
class ChallengeAdmin(ReadOnlyAdmin):
    list_display = fields = ("id", "sender", "recipient", "status", "rated", "race", "created_at")
    list_filter = ("status", "rated")
    search_fields = ("=id", "sender__name", "recipient__name")
    ordering = ("-created_at",)
