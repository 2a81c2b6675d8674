import pytest
from django.core.management import CommandError, call_command

from games.accounts.services import create_guest, register
from games.competitions.clubs.members import join
from games.competitions.clubs.services import create_club
from games.errors import Forbidden
from games.invitations.models import Invitation
from games.invitations.services import admitting, check_invitation, create_invitation
from games.models import User
from games.moderation.bans import ban
from games.operations.cleanup import clean_up

DAY_S = 86_400


@pytest.fixture(autouse=True)
def _by_invitation(settings, services):
    settings.BY_INVITATION = True


def test_an_invitation_expires_and_is_then_cleaned_up(frozen):
    invitation = create_invitation(days=2)
    frozen.advance(2 * DAY_S - 1)
    assert check_invitation(invitation.id) == invitation.path
    assert clean_up()["invitations"] == 0
    frozen.advance(2)
    with pytest.raises(Forbidden, match="too old"):
        check_invitation(invitation.id)
    assert clean_up()["invitations"] == 1


def test_its_last_place_is_held_while_someone_signs_up():
    invitation = create_invitation(days=1, max_uses=1)
    with admitting(invitation.id), pytest.raises(Forbidden), admitting(invitation.id):
        pass
    assert Invitation.objects.get().uses == 1


@pytest.mark.parametrize("banned", ["Ann", "Bob"])
def test_a_banned_player_cannot_come_back_by_the_link_of_their_club(banned):
    club = create_club(create_guest("Ann"), name="Back door", time_zone="UTC")
    join(club.id, create_guest("Bob"), club.invite)
    assert check_invitation(club.invite) == f"/clubs/{club.id}?invite={club.invite}"
    ban(User.objects.get(name=banned))
    with pytest.raises(Forbidden):
        check_invitation(club.invite)
    club.refresh_from_db()
    assert club.id in check_invitation(club.invite)


def test_a_guest_who_has_not_played_is_kept(frozen):
    create_guest("Ann")
    frozen.advance(31 * DAY_S)
    assert clean_up()["guests"] == 0


def test_a_guest_who_registers_twice_at_once_gets_one_account():
    guest = create_guest("Ann")
    as_second_request_saw = User.objects.get(pk=guest.pk)
    register("Ann", "a long enough phrase", caller=guest)
    with pytest.raises(Forbidden, match="already"):
        register("Bob", "a long enough phrase", caller=as_second_request_saw)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--days", "0"], "--days must be from 1"),
        (["--days", "99999999"], "--days must be from 1"),
        (["--uses", "0"], "--uses must be from 1"),
        (["--note", "x" * 101], "--note must be"),
        (["--withdraw", "nothing"], "no such invitation"),
    ],
)
def test_the_command_names_what_is_wrong(options, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("invite", *options)
    assert not Invitation.objects.exists()
