"""A pseudo-language, made from the catalogs: accented, 40% longer, and right to left."""

import re
import string

import polib

from . import catalogs

CODE = "ar-xb"  # Django lays out any variety of Arabic from right to left.

_ACCENTS = str.maketrans(
    string.ascii_letters, "áƀçðéƒĝĥíĵķĺɱñóþǫŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹṀÑÓÞǪŔŠŢÚṼŴẊÝŽ"
)
_NOT_WORDS = re.compile(r"(%\(\w+\)s|<code>.*?</code>|<[^>]*>)")
_KEPT_CONTEXTS = ("date format", "letter on a court card")


def pseudo(text):
    """Accent a text's letters, and repeat two in every five. Placeholders and tags are kept."""
    seen = 0

    def stretch(letter):
        nonlocal seen
        seen += 1
        return letter[0].translate(_ACCENTS) * (2 if seen % 5 in (2, 4) else 1)

    parts = _NOT_WORDS.split(text)
    parts[::2] = [re.sub("[A-Za-z]", stretch, part) for part in parts[::2]]
    return "".join(parts)


def compile_into(locale):
    for domain in catalogs.DOMAINS:
        catalog = polib.POFile()
        catalog.metadata = {
            "Content-Type": "text/plain; charset=UTF-8",
            "Plural-Forms": "nplurals=2; plural=(n != 1);",
        }
        for entry in catalogs.read(catalogs.LANGUAGES[0], domain):
            if entry.msgid_plural:
                entry.msgstr_plural = {0: pseudo(entry.msgid), 1: pseudo(entry.msgid_plural)}
            else:
                entry.msgstr = (
                    entry.msgid if entry.msgctxt in _KEPT_CONTEXTS else pseudo(entry.msgid)
                )
            catalog.append(entry)
        path = catalogs.path_of("ar_XB", domain, locale).with_suffix(".mo")
        path.parent.mkdir(parents=True, exist_ok=True)
        catalog.save_as_mofile(path)
