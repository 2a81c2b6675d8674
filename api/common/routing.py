"""Putting a feature's views under /api/v1."""

from django.urls import URLPattern, path
from drf_spectacular.utils import extend_schema
from rest_framework.views import APIView


def routes(tag: str, views: dict[str, type[APIView]]) -> list[URLPattern]:
    """Each answers with or without a last slash. `tag` is their section of the schema."""
    return [
        path(f"api/v1/{route}{slash}", view)
        for route, view_class in views.items()
        for view in [extend_schema(tags=[tag])(view_class).as_view()]
        for slash in ("", "/")
    ]
