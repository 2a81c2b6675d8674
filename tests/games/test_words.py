"""What is stored as a code, and worded for each reader."""

from itertools import product

import pytest
from django.utils import translation
from django.utils.translation import gettext

from games.accounts import names, signin, wordlist
from games.accounts import services as accounts
from games.accounts.erasure import delete_account
from games.bots.levels import LEVELS
from games.models import Notice, Sanction
from games.models.users import ERASED_NAME, MAX_NAME_LENGTH
from games.moderation import actions, bans
from games.modes.series.spreadsheets import as_text
from games.words.names import display_name
from tests.support.catalogs import LANGUAGES
from tests.support.services import told


@pytest.mark.parametrize("language", ["en", *LANGUAGES])
def test_every_generated_guest_name_fits_and_is_allowed(language):
    with translation.override(language):
        for adjective, animal in product(names._MOODS.split(), names._ANIMALS.split()):
            name = gettext("%(adjective)s %(animal)s") % {"adjective": adjective, "animal": animal}
            assert len(f"{name} 999") <= MAX_NAME_LENGTH
            assert not wordlist.is_reserved(name)


def test_a_guest_is_named_in_their_own_language(db):
    with translation.override("de"):
        assert accounts.create_guest(None).name.split()[1] in names._ANIMALS.split()


@pytest.mark.parametrize("language", LANGUAGES)
def test_nobody_can_take_a_name_that_the_site_shows_in_any_language(language):
    bots = [f"{title} (level {level})" for level, (title, *_) in LEVELS.items()]
    given = [ERASED_NAME, "Player #k3x7a", "Squire 2 (level 2)", *bots]
    with translation.override(language):
        shown = [*map(display_name, given), gettext("you")]
    assert not set(shown) & set(given)
    assert [name for name in shown if not wordlist.is_reserved(name)] == []


def test_a_name_that_a_person_chose_is_not_translated():
    with translation.override("de"):
        assert display_name("Ann (Paul)") == "Ann (Paul)"
    assert not wordlist.is_reserved("Ann (Paul)")


def test_a_sanction_is_logged_in_english_and_told_in_the_readers_language(db):
    user = accounts.create_guest("Bob")
    with translation.override("fr"):
        bans.ban(user, None, "100% rude", days=1)
    assert user.sanctions.get().message.startswith("You have been banned, until ")
    with translation.override("de"):
        detail = signin.ban_refusal(user).detail
        assert told(user) == [detail]
    assert detail.startswith("Du wurdest gesperrt, bis zum ")
    assert detail.endswith(" UTC. Grund: 100% rude")


def test_a_sanction_that_an_earlier_release_stored_stays_readable(db):
    user, message = accounts.create_guest("Bob"), "You have been banned. Reason: 100%(x)s"
    user.sanctions.create(kind=Sanction.Kind.BAN, message=message)
    Notice.objects.create(user=user, kind="ban", key="old", values={"message": message})
    with translation.override("de"):
        assert told(user) == [message] == [signin.ban_refusal(user).detail]


def test_deleting_an_account_erases_the_names_in_its_sanctions(db):
    user = accounts.create_guest("Zorky")
    actions.remove_name(user, None)
    delete_account(user)
    assert list(user.sanctions.values_list("message", "values")) == [("", {})]


@pytest.mark.parametrize("name", ["WAHR", "faux", "Verdadero", "5 ene", "1. März", "3 août"])
def test_a_spreadsheet_in_another_language_keeps_a_name_as_text(name):
    assert as_text(name) == f"'{name}"
