"""Prints the names that the user docs let a program use, with the arguments of its calls."""

import inspect
import json
import os
import pkgutil
import sys
from importlib import import_module

import django
from django.core.management import get_commands

os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
django.setup()
offered = {}


def note(name, value):
    offered[name] = []
    if inspect.isfunction(value) or inspect.ismethod(value):
        offered[name] = [
            [each.name, each.default is each.empty and "*" not in str(each)]
            for each in inspect.signature(value).parameters.values()
        ]


def members_of(kind, package):
    """With those that it inherits from within the package."""
    bases = [base for base in kind.__mro__ if base.__module__.startswith(package.__name__)]
    return [name for base in (kind, *bases) for name in vars(base)]


# The docs show the package's own names, and those of three of its modules.
package = import_module("duchess_client")
inner = {each.name for each in pkgutil.iter_modules(package.__path__)} & {"bot", "errors", "types"}
for module in [package, *(import_module(f"duchess_client.{name}") for name in inner)]:
    for name, value in vars(module).items():
        is_own = getattr(value, "__module__", None) == module.__name__
        is_listed = name in getattr(module, "__all__", ())
        if name.startswith("_") or not (is_own or is_listed):
            continue
        note(f"{module.__name__}.{name}", value)
        for member in members_of(value, package) if inspect.isclass(value) else ():
            if member == "__init__" or not member.startswith("_"):
                note(f"{module.__name__}.{name}.{member}", getattr(value, member, None))

for name, command in import_module("config.cli").main.commands.items():
    offered |= {f"duchess {name} {flag}": [] for each in command.params for flag in each.opts}
offered |= {f"manage {name}": [] for name, app in get_commands().items() if app == "games"}
note("config.asgi.application", import_module("config.asgi").application)

json.dump(offered, sys.stdout)
