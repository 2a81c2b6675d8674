import os

import click


def use_settings() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")


def run_management_command(argv: list[str]) -> None:
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    use_settings()
    try:
        settings.INSTALLED_APPS  # noqa: B018 (this forces the settings to load)
    except (ImproperlyConfigured, OSError) as error:
        raise SystemExit(f"Error: {error}") from None
    execute_from_command_line(argv)


@click.command(context_settings={"ignore_unknown_options": True}, add_help_option=False)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def manage(arguments: tuple[str, ...]) -> None:
    """Run one of Django's management commands."""
    run_management_command(["duchess manage", *arguments])
