import click

from .manage import use_settings

_COLOURS = {"ok": "green", "note": "yellow", "PROBLEM": "red"}


@click.command()
@click.argument("address", required=False)
def doctor(address: str | None) -> None:
    """Check a running site as a player would reach it, and say what to change.

    ADDRESS is DUCHESS_PUBLIC_URL if you give none, or else http://127.0.0.1:8000. The exit status
    is 1 if there is a problem.
    """
    import django
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured

    use_settings()
    try:
        django.setup()
    except (ImproperlyConfigured, OSError) as error:
        raise click.ClickException(str(error)) from None
    from config.doctor.checkup import examine
    from config.doctor.findings import Verdict

    url = _origin_of(address) if address else settings.PUBLIC_URL or "http://127.0.0.1:8000"
    click.echo(f"Checking {url}")
    problems = 0
    for verdict, subject, text in examine(url):
        label = click.style(f"{verdict.value:<8}", fg=_COLOURS[verdict.value])
        lines = click.wrap_text(text, 100, " " * 19, " " * 19).lstrip()
        click.echo(f"{label} {subject:<9} {lines}")
        problems += verdict is Verdict.PROBLEM
    click.echo("Fix that, and run this again." if problems else "No problem was found.")
    raise SystemExit(bool(problems))


def _origin_of(address: str) -> str:
    """Return the origin of an address as it might be typed, or copied from any of its pages."""
    from config.environment import parse_origin

    scheme, _, rest = address.strip().rpartition("://")
    host = rest.partition("/")[0]
    is_local = host.startswith(("localhost", "127.", "[::1]"))
    try:
        return parse_origin(f"{scheme or ('http' if is_local else 'https')}://{host}")
    except ValueError:
        raise click.BadParameter(
            "It must be like https://race.example.org.", param_hint="ADDRESS"
        ) from None
