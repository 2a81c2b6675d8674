"""Finding a path's view without trying some 300 routes in turn."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.urls import ResolverMatch, URLPattern, URLResolver
from django.urls.resolvers import RoutePattern


class IndexedRoutes(URLResolver):
    """As `include`, but it tries only the routes with the path's first word and depth."""

    def __init__(self, routes: Sequence[URLPattern]) -> None:
        super().__init__(RoutePattern(""), routes)
        alike = defaultdict(list)
        for route in routes:
            alike[_outline(str(route.pattern))].append(route)
        self._alike = {key: URLResolver(RoutePattern(""), some) for key, some in alike.items()}

    def resolve(self, path: Any) -> ResolverMatch:
        """A path like none of the routes, such as one for a `re_path`, is tried against all."""
        alike = self._alike.get(_outline(str(path)))
        return alike.resolve(path) if alike else super().resolve(path)


def _outline(path: str) -> tuple[bool, str, int]:
    within_api = path.removeprefix("api/v1/")
    return within_api != path, within_api.partition("/")[0], path.count("/")
