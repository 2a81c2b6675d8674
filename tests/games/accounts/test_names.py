import pytest
from django.core.management import call_command

from games.accounts import services as accounts
from games.accounts import signin, wordlist
from games.errors import Forbidden, Invalid, NameTaken
from games.models import User
from games.models.lookalikes import look_alike, outline_of
from games.moderation.wordsweep import apply_word_list
from tests.support.services import account

WORDS = "# One on a line\r\nass\n Cock \nrude word\n*zork*\nхуй\ncum\n"


@pytest.fixture
def word_list(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return tmp_path / wordlist.FILE


@pytest.mark.parametrize(
    ("name", "copy"),
    [
        ("Anna", "Аnnа"),  # Cyrillic
        ("Annie", "АNNIЕ"),
        ("Bill", "BiII"),
        ("Bob", "B0b"),
        ("Tom", "Torn"),
        ("Tom", "Τοm"),  # Greek
        ("Zoë", "Zоë"),
        ("poco", "росо"),
        ("Ann Lee", "𝐀nn  Lee\u200b"),
    ],
)
def test_a_copy_looks_alike(name, copy):
    assert look_alike(name, copy)
    assert outline_of(name) in (outline_of(copy), outline_of(copy.lower()))


@pytest.mark.parametrize(
    ("one", "other"), [("Ali", "All"), ("Zoe", "Zoë"), ("李", "季"), ("Ann", "Анна")]
)
def test_other_names_do_not(one, other):
    assert not look_alike(one, other)


@pytest.mark.parametrize(
    "name",
    [
        "admin",
        "ADMIN",
        "Аdmin",
        "adm1n",
        "АDМІN",
        "ADMlN",
        "Ace (lеvel 3)",
        "Player #abcde",
        "TheAdmin",
        "admin_2",
        "Moderator",
        "Duchess Race",
        "You",
        "Deleted player",
        "Page (level 1)",
    ],
)
def test_the_sites_own_names_are_refused_to_guests_too(name):
    with pytest.raises(Invalid, match="site's own"):
        accounts.create_guest(name)


@pytest.mark.parametrize(
    "name", ["Badminton", "Duchess", "Staffan", "Young", "Modesty", "Root Beer"]
)
def test_names_that_only_contain_them_are_not(name):
    assert not wordlist.is_reserved(name)


@pytest.mark.parametrize(
    "name",
    [
        "ass",
        "Big ASS",
        "BigAss",
        "ass99",
        "a.s.s",
        "a$$",
        "4ss",
        "аss",
        "àss",
        "a\u200bss",
        "c u m",
        "Rude_Word",
        "xZorky",
        "ХУЙ",
        "C0CK",
    ],
)
def test_the_word_list_sees_through_disguises(name):
    assert wordlist.has_word_from(WORDS, name)


@pytest.mark.parametrize(
    "name",
    [
        "Cassandra",
        "Bass",
        "Hancock",
        "Peacock",
        "Cumbria",
        "Curn",
        "Rude",
        "One on a line",
        "Jo As S",
    ],
)
def test_and_leaves_innocent_names(name):
    assert not wordlist.has_word_from(WORDS, name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_file_is_read_however_it_was_saved(word_list, encoding):
    word_list.write_text("хуй\r\nass\r\n", encoding)
    for name in ("Хуй", "Ass"):
        with pytest.raises(Invalid, match="does not allow"):
            accounts.create_guest(name)


def test_a_new_word_hides_a_name_until_it_is_taken_off_the_list(services, client):
    user, innocent = account("Big Ass"), account("Cassandra")
    for _ in range(2):
        apply_word_list(WORDS)
    assert "Ass" not in client.get(f"/players/{user.id}").text
    assert signin.check_password("Big Ass", "a long enough phrase").sanctions.count() == 1
    apply_word_list("")
    assert {each.name for each in User.objects.all()} == {user.name, innocent.name}


def test_a_look_alike_cannot_register_but_two_from_before_both_work(services):
    anna, copy = account("Anna"), account("Other")
    try:
        call_command("migrate", "games", "0012", verbosity=0)
        User.objects.filter(pk=copy.pk).update(name="Аnna", handle="аnna")
    finally:
        call_command("migrate", verbosity=0)
    assert [signin.check_password(name, "a long enough phrase") for name in ("Anna", "Аnna")] == [
        anna,
        copy,
    ]
    with pytest.raises(NameTaken, match="looks too like"):
        account("Annа")
    with pytest.raises(NameTaken, match="looks too like"):
        accounts.rename(account(), "Annа")


def test_an_account_is_renamed_now_and_then(services, frozen):
    ann = accounts.rename(account("Ann"), "ANN")
    assert accounts.rename(ann, "ANN") == ann  # a double tap
    with pytest.raises(Forbidden, match="once in 30 days"):
        accounts.rename(ann, "Annie")
    frozen.advance(30 * 86400)
    assert signin.check_password(accounts.rename(ann, "Annie").name, "a long enough phrase") == ann
    assert account("Ann") != ann
