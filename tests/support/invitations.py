"""A site that is by invitation."""

from .clients import Client

INVITED = {"DUCHESS_SIGN_UP": "invited"}


def invite(server, *options):
    """Make an invitation as an operator does, and return its link."""
    done = server.manage("invite", *options)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()[0]


def invited_guest(server, link, name=None):
    return Client(server.url, **Client(server.url).post("/guests", {"name": name, "invite": link}))
