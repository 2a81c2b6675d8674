"""The translations stay complete: every sentence is marked, extracted, translated and compiled."""

import re
import shutil
from collections import Counter

import polib
import pytest
from django.conf import settings

from config.commands.bundles import BUNDLE_PROBLEMS
from games.words.reasons import SENTENCES
from tests.support import catalogs, unmarked
from tests.support.catalogs import DOMAINS, LANGUAGES, ROOT
from tests.support.needs import lacking

every_catalog = pytest.mark.parametrize(
    ("language", "domain"), [(language, domain) for language in LANGUAGES for domain in DOMAINS]
)

# These are read by operators, moderators and the authors of programs, and stay in English.
ENGLISH = re.compile(
    r"migrations/|/management/|/admin|responses.py|^api/(schemas|operations|oauth/endpoints)"
    r"|^config/(?!bounds|urls|language)"
    r"|^games/(operations|models/|infra/(db\.py|bus|commands)|replays/keys|moderation/(susp|rece))"
)


def keys_of(catalog):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in catalog}


def test_every_language_has_catalogs():
    assert sorted(dict(settings.LANGUAGES)) == sorted(["en", *LANGUAGES])


def test_no_sentence_in_python_is_unmarked():
    files = [
        path
        for top in ("api", "config", "frontend", "games")
        for path in (ROOT / top).rglob("*.py")
    ]
    found = {
        name: sentences
        for path in files
        if not ENGLISH.search(name := path.relative_to(ROOT).as_posix())
        and (sentences := unmarked.in_python(path.read_text()))
    }
    assert found == {}


def test_no_word_in_a_template_is_unmarked():
    templates = (ROOT / "frontend/templates").rglob("*.html")
    found = {path.name: unmarked.in_template(path.read_text()) for path in templates}
    assert {name: words for name, words in found.items() if words} == {}


def test_unmarked_words_are_found():
    assert unmarked.in_python('raise Forbidden(f"Only {name} can do that.")') == [
        "Only 0 can do that."
    ]
    assert unmarked.in_python('raise Forbidden(gettext("Only you can do that."))') == []
    page = (
        '<a aria-label="Home">{% translate "Go" %} back</a>{% include "a" with label="Send it" %}'
    )
    assert unmarked.in_template(page) == ["Send it", "Home", "back"]


def test_the_catalogs_hold_the_sentences_of_the_source(tmp_path):
    if not shutil.which("xgettext"):
        lacking("GNU gettext", "put it on PATH (apt-get install gettext)")
    fresh = catalogs.extract(LANGUAGES[:1], tmp_path)
    for domain in DOMAINS:
        marked = keys_of(catalogs.read(LANGUAGES[0], domain, fresh))
        for language in LANGUAGES:
            assert keys_of(catalogs.read(language, domain)) == marked, "Run `make messages`."


def test_xgettext_misses_no_sentence_of_a_script():
    """Its JavaScript parser can lose its place in a regular expression or a template."""
    source = "".join(path.read_text() for path in (ROOT / "frontend/static").rglob("*.js"))
    marked = set(re.findall(r'\b(?:n?gettext\(|pgettext\("[^"]*", )"([^"]*)"', source))
    assert marked == {entry.msgid for entry in catalogs.read(LANGUAGES[0], "djangojs")}


def test_each_of_the_engines_reasons_has_a_sentence():
    source = "".join(path.read_text() for path in (ROOT / "games/engine").rglob("*.py"))
    assert set(re.findall(r'\breason\(\s*"(\w+)"', source)) <= {*SENTENCES, *BUNDLE_PROBLEMS}
    assert [code for code in SENTENCES if f'"{code}"' not in source] == []


@every_catalog
def test_every_sentence_is_translated(language, domain):
    catalog = catalogs.read(language, domain)
    assert [entry.msgid for entry in catalog if not entry.translated()] == []


def placeholders(text):
    return set(re.findall(r"%\(\w+\)s|%%|%", text))


def markup(text):
    """Return a text's tags. A straight quote counts too, since it could end an attribute."""
    return Counter(re.findall(r'<[^>]*>|[<>"]', text))


@every_catalog
def test_translations_keep_their_placeholders_and_markup(language, domain):
    faults = []
    for entry in catalogs.read(language, domain):
        english = entry.msgid_plural or entry.msgid
        for text in entry.msgstr_plural.values() or [entry.msgstr]:
            optional = {"%(count)s"} if entry.msgid_plural else set()  # "a card" for one of them
            has_placeholders = (
                placeholders(english) - optional <= placeholders(text) <= placeholders(english)
            )
            if not has_placeholders or markup(text) != markup(english):
                faults.append(text)
    assert faults == []


@every_catalog
def test_the_compiled_catalog_is_up_to_date(language, domain):
    def texts(catalog):
        return {(each.msgctxt, each.msgid): each.msgstr_plural or each.msgstr for each in catalog}

    compiled = polib.mofile(catalogs.path_of(language, domain).with_suffix(".mo"))
    assert texts(compiled) == texts(catalogs.read(language, domain)), "Run `make messages`."


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_sprite_draws_each_languages_court_letters(language):
    sprite = (ROOT / "frontend/templates/frontend/parts/sprite.html").read_text()
    catalog = catalogs.read(language, "django")
    letters = {entry.msgstr for entry in catalog if entry.msgctxt == "letter on a court card"}
    assert len(letters) == 3
    assert letters <= set(re.findall(r'id="letter-(\w+)"', sprite))
