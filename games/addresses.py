"""The address at which a request reached the site, for links back to it."""

from django.conf import settings
from django.http import HttpRequest


def site_origin(request: HttpRequest) -> str:
    return settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"
