"""The `duchess` command."""

import click

from .commands.doctor import doctor
from .commands.manage import manage
from .commands.serve import serve
from .commands.solve import solve
from .commands.verify import verify


@click.group(
    commands=[serve, doctor, verify, solve, manage], context_settings={"show_default": True}
)
@click.version_option(package_name="duchess-race")
def main() -> None:
    """Duchess Race: race the same deal of solitaire, with every move judged by the server."""


if __name__ == "__main__":
    main()
