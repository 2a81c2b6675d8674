"""Automatic import of each feature's modules, so that no central list of features is needed.

A feature is a folder. Modules in it with these names are imported, and register what they define:

    extensions.py  fields that it adds to the API's shared shapes: api.common.shapes
    policy.py      a kind of race: games.races.kinds
    receivers.py   receivers of other features' signals, such as an export or a cleanup
    tasks.py       recurring jobs: games.infra.scheduler
    topics.py      topics of the event socket: api.live.events.registry
    urls.py        `api_urlpatterns` for /api/v1/, `urlpatterns` for pages, and `robots_disallow`
"""

from importlib import import_module
from pathlib import Path
from types import ModuleType

from django.apps import AppConfig, apps


class FeatureConfig(AppConfig):
    """The base for an app whose folders are searched. A subclass sets `default = True`."""

    default = False  # otherwise Django finds two configs in each `apps` module that imports this
    default_auto_field = "django.db.models.BigAutoField"


def discover(module_name: str) -> list[ModuleType]:
    """Import and return the modules with this name, at any depth, in the order of their apps."""
    names = [
        ".".join([app.name, *path.relative_to(app.path).with_suffix("").parts])
        for app in apps.get_app_configs()
        if isinstance(app, FeatureConfig)
        for path in sorted(Path(app.path).rglob(f"{module_name}.py"))
    ]
    return [import_module(name) for name in dict.fromkeys(names)]
