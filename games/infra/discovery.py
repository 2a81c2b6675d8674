"""Finding what features provide, so that nothing has to list them.

A feature is a folder. Modules in it with these names are imported, and register what they define:

    extensions.py  fields that it adds to the API's shared shapes: api.common.shapes
    policy.py      a kind of race: games.races.kinds
    receivers.py   what it does on other features' signals, such as an export or a cleanup
    tasks.py       recurring jobs: games.infra.scheduler
    topics.py      what the event socket tells of: api.live.events.registry
    urls.py        `api_urlpatterns` for /api/v1/, and `urlpatterns` for pages
"""

from importlib import import_module
from pathlib import Path
from types import ModuleType

from django.apps import AppConfig, apps


class FeatureConfig(AppConfig):
    """The base for an app whose folders are searched. A subclass sets `default = True`."""

    default = False  # or Django would find two configs in each `apps` module that imports this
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
