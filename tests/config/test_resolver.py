import re
from contextlib import suppress

from django.urls import Resolver404, URLResolver
from django.urls.resolvers import RoutePattern

from config.urls import urlpatterns


def found(resolver, path):
    with suppress(Resolver404):
        match = resolver.resolve(path)
        return match.func, match.kwargs, match.url_name


def test_every_path_finds_the_view_that_trying_each_route_would():
    indexed = urlpatterns[0]
    plain = URLResolver(RoutePattern(""), indexed.url_patterns)
    paths = {"api/docs", "api/v1/openapi.json", "api/v1/asyncapi.json", "api/v1", "nowhere"}
    for route in indexed.url_patterns:
        paths |= {re.sub("<.*?>", word, str(route.pattern)) for word in ("7", "me", "verify")}
    paths |= {path + ending for path in paths for ending in ("/", "/more", ".")}
    assert sum(bool(found(plain, path)) for path in paths) > len(indexed.url_patterns)
    assert [path for path in paths if found(indexed, path) != found(plain, path)] == []
