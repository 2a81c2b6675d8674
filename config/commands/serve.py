import os

import click

from .manage import use_settings


@click.command()
@click.option("--host", default="127.0.0.1", help="0.0.0.0 lets others on your network join.")
@click.option("--port", default=8000, type=click.IntRange(0, 65535), help="0 picks a free one.")
@click.option("--workers", default=1, type=click.IntRange(min=1), help="More needs REDIS_URL.")
def serve(host: str, port: int, workers: int) -> None:
    """Migrate the database, then serve pages, REST and websockets on one port."""
    from django.conf import settings

    from config import environment, network, server, startup

    host = host.strip("[] ")  # Accept an IPv6 address in brackets, as in a URL.
    if workers > 1 and not environment.text("REDIS_URL"):
        raise click.ClickException(
            "More than one worker needs REDIS_URL: without Redis, events stay in one process, "
            "and players on different workers would not see each other move."
        )
    try:
        listener = network.listen(host, port)
    except OSError as error:
        raise click.ClickException(
            f"Cannot listen on {host} port {port}: {error.strerror}. Try another --port or --host."
        ) from None

    reach = network.reach(listener, host)
    os.environ.update(reach.settings())
    use_settings()
    try:
        startup.prepare()
    except startup.CannotStart as error:
        raise click.ClickException(str(error)) from None

    click.echo(f"{settings.SITE_NAME} is at {settings.PUBLIC_URL or reach.own_url}")
    for url in reach.network_urls:
        click.echo(f"Friends on your network can open {url}")
    if settings.BY_INVITATION:
        click.echo("It is by invitation: `duchess manage invite` makes one.")
    server.run(listener, workers)
