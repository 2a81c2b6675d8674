"""Every way of changing a password ends what the old one gave access to."""

import pytest
from django.contrib.auth.hashers import make_password
from django.core.management import call_command

from games.accounts import passwords, recovery, services, signin, tokens
from games.errors import Unauthenticated
from games.models import App, User
from games.oauth import services as oauth

OLD, NEW = "a long enough phrase", "an even longer phrase\u0301"


@pytest.fixture
def ann(db):
    ann = services.register("Ann", OLD)
    tokens.create_sign_in_token(ann)
    tokens.create_token(ann, "Bot", ["read"])
    recovery.issue_codes(ann)
    return ann


def what_is_left(user):
    return sorted(user.tokens.values_list("name", flat=True)), user.recovery_codes.count()


def test_the_admin_changes_a_password_as_settings_does(ann, client):
    User.objects.update(is_staff=True)
    client.force_login(ann)
    form = {"old_password": "wrong", "new_password1": NEW, "new_password2": NEW}
    assert "entered incorrectly" in client.post("/admin/password_change/", form).text
    assert what_is_left(ann) == (["Bot", "Sign-in"], 8)
    done = client.post("/admin/password_change/", form | {"old_password": OLD}, follow=True)
    assert "Your password was changed" in done.text
    assert what_is_left(ann) == (["Bot"], 0)
    assert signin.check_password("Ann", NEW) == ann


def test_the_changepassword_command_ends_all_access(ann, monkeypatch):
    monkeypatch.setattr("getpass.getpass", lambda prompt: NEW)
    call_command("changepassword", "ann")
    assert what_is_left(ann) == ([], 0)
    assert signin.check_password("Ann", NEW) == ann


def test_upgrading_a_hash_ends_nothing(ann):
    User.objects.update(password=(weak := make_password(OLD, salt="short")))
    assert signin.check_password("Ann", OLD).password != weak
    assert what_is_left(ann) == (["Bot", "Sign-in"], 8)


def test_a_request_that_a_reset_overtakes_hands_out_no_access(ann):
    app = App.objects.create(owner=ann, name="App", redirect_uris=[])
    passwords.reset_password(User.objects.get(pk=ann.pk), make_password(NEW))
    for late in (
        lambda: tokens.create_token(ann, "Late", ["read"]),
        lambda: recovery.issue_codes(ann),
        lambda: oauth.authorize(app, ann, ["read"], code="c", challenge="c", redirect_uri=""),
    ):
        with pytest.raises(Unauthenticated):
            late()
