import pytest
from django.core.management import call_command

from games.accounts import services as accounts
from games.accounts import signin, wordlist
from games.accounts.directory import find_accounts
from games.errors import Forbidden, Invalid, NameTaken
from games.infra.operator_files import UnreadableFile
from games.models import User
from games.models.lookalikes import look_alike, outline_of, outlines_of
from games.moderation.wordsweep import apply_word_list
from games.modes.series.spreadsheets import standings_csv
from tests.support.night import Night
from tests.support.services import account, told, verified_replay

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
        ("Alice", "Ali\u03f2e"),
        ("Carol", "\u03f9arol"),
        ("ipek", "İpek"),
        ("O'Neil", "O’Neil"),
        ("poco", "росо"),
        ("Ann Lee", "𝐀nn  Lee\u200b"),
    ],
)
def test_a_copy_looks_alike(name, copy):
    assert look_alike(name, copy)
    assert outline_of(name) in outlines_of(copy)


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
        "Ann #k3fa",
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


@pytest.mark.parametrize(
    ("entry", "name", "is_blocked"),
    [
        ("चोर", "चोर", True),
        ("चोर", "चार", False),
        ("*ñoño*", "ElÑoño", True),
        ("coño", "Cono", False),
        ("バカ", "おバカさん", True),
        ("バカ", "ハカセ", False),
        ("傻瓜", "大傻瓜一号", True),
        ("ควาย", "ไอ้ควายตู้", True),
        ("ass", "ass太郎", True),
        ("ass", "ⓐⓢⓢ", True),
    ],
)
def test_words_are_matched_as_their_own_script_makes_them(word_list, entry, name, is_blocked):
    word_list.write_text(entry)
    assert wordlist.is_blocked(name) is is_blocked


def test_an_entry_that_can_match_nothing_is_reported(services, caplog):
    apply_word_list("ass\n1488, 💩\n\n***\n# 5")
    reported = [record.args[1:3] for record in caplog.records]
    assert reported == [(2, "1488"), (2, "💩"), (4, "***")]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le"])
def test_a_list_that_cannot_be_read_is_not_taken_for_empty(services, word_list, encoding, caplog):
    word_list.write_text("coño\nass" if encoding == "cp1252" else "ass", encoding)
    with pytest.raises(UnreadableFile, match=r"blocked-words\.txt .* save it as UTF-8"):
        accounts.create_guest("Ass")
    assert accounts.create_guest().name.startswith("Player #")
    assert len(caplog.records) == 1


@pytest.mark.parametrize(
    ("name", "typed"), [("İpek", "ipek"), ("Işık", "IŞIK"), ("O’Neil", "o'neil")]
)
def test_case_and_the_kind_of_apostrophe_make_no_other_name(services, name, typed):
    user = account(name)
    assert signin.check_password(typed, "a long enough phrase") == user
    assert [row["id"] for row in find_accounts(typed[:3]).rows] == [user.id]
    with pytest.raises(NameTaken):
        account(typed)


def test_a_guest_cannot_pass_for_an_account(services):
    early = accounts.create_guest("alice")
    account("Alice")
    early.refresh_from_db()
    assert told(early) == [
        "An account now has the name that you were using, "
        f"so you are shown as alice #{early.id[:4]}."
    ]
    for name in ("Alice", "ALICE", "Ali\u03f2e"):
        with pytest.raises(NameTaken):
            accounts.create_guest(name)
        with pytest.raises(NameTaken):
            accounts.rename(early, name)


def test_two_guests_of_one_name_are_told_apart(services, frozen):
    night = Night(frozen, "Margaret margaret Cat")
    one, other, _ = night.users
    names = [f"Margaret #{one.id[:4]}", f"margaret #{other.id[:4]}", "Cat"]
    assert night.seated() == names
    replay = verified_replay(night.play(*night.users))
    assert [player["user"]["name"] for player in replay["players"]] == names
    assert [name for _, name, _ in night.table()] == names
    assert names[1] in standings_csv(night.view()).decode()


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
    ipek, dotted, guest = account("ipek"), account("Another"), accounts.create_guest()
    try:
        call_command("migrate", "games", "0012", verbosity=0)
        User.objects.filter(pk=copy.pk).update(name="Аnna", handle="аnna")
        User.objects.filter(pk=dotted.pk).update(name="İpek", handle="i\u0307pek")
        User.objects.filter(pk=guest.pk).update(name="Anna")
    finally:
        call_command("migrate", verbosity=0)
    assert [signin.check_password(name, "a long enough phrase") for name in ("Anna", "Аnna")] == [
        anna,
        copy,
    ]
    for name, user in (("İpek", dotted), ("ipek", ipek)):
        assert signin.check_password(name, "a long enough phrase") == user
    assert User.objects.get(pk=guest.pk).name == f"Anna #{guest.id[:4]}"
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
