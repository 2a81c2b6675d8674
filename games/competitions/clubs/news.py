"""The bulletin that tells event sockets of a change to a club."""

from games.infra import bulletins


def post_club_bulletin(club_id: str) -> None:
    bulletins.post("club", club_id, [f"club:{club_id}"])
