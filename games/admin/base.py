from typing import Any

from django.conf import settings
from django.contrib import admin
from django.contrib.auth.models import Group
from django.http import HttpRequest

from games.infra.admin import ReadOnlyAdmin

admin.site.site_header = admin.site.site_title = settings.SITE_NAME
admin.site.unregister(Group)


def may_moderate(request: HttpRequest) -> bool:
    return request.user.has_perm("games.moderate")


class ModeratorsAdmin(ReadOnlyAdmin):
    """A read-only admin that anyone with the `moderate` permission may view."""

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return may_moderate(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return may_moderate(request) or super().has_view_permission(request, obj)
