"""Extracting, reading and compiling the translation catalogs. `make messages` runs this."""

import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import polib

ROOT = Path(__file__).parents[2]
LOCALE = ROOT / "config/locale"
DOMAINS = ("django", "djangojs")
LANGUAGES = sorted(folder.name for folder in LOCALE.iterdir() if folder.is_dir())


def path_of(language, domain, locale=LOCALE):
    return locale / language / "LC_MESSAGES" / f"{domain}.po"


def read(language, domain, locale=LOCALE):
    return polib.pofile(path_of(language, domain, locale))


@cache
def translator(language):
    """Return a function from an English text, and its context if it has one, to the language's."""
    entries = [entry for domain in DOMAINS for entry in read(language, domain)]
    texts = {(entry.msgid, entry.msgctxt): entry.msgstr for entry in entries}
    return lambda text, context=None: texts[text, context]


def extract(languages, into):
    """Run `makemessages` on a copy of the site's own packages, and return that copy's catalogs."""
    for package in ("api", "config", "frontend", "games"):
        shutil.copytree(
            ROOT / package, into / package, ignore=shutil.ignore_patterns("__pycache__")
        )
    shutil.move(into / "config/locale", into / "locale")
    options = ["--add-location=file", "--no-obsolete", *(f"--locale={each}" for each in languages)]
    environment = {name: value for name, value in os.environ.items() if "DJANGO" not in name}
    for domain in DOMAINS:
        command = [sys.executable, "-m", "django", "makemessages", f"--domain={domain}", *options]
        subprocess.run([*command, "--verbosity=0"], cwd=into, env=environment, check=True)
    return into / "locale"


def update(new_languages):
    with tempfile.TemporaryDirectory() as folder:
        fresh = extract({*LANGUAGES, *new_languages}, Path(folder))
        shutil.copytree(fresh, LOCALE, dirs_exist_ok=True)
    for path in sorted(LOCALE.glob("*/LC_MESSAGES/*.po")):
        # The date would change every file on every run.
        lines = path.read_text().splitlines(keepends=True)
        path.write_text("".join(line for line in lines if "POT-Creation-Date" not in line))
        print(path.relative_to(ROOT), end=": ", flush=True)
        compile_it = ["msgfmt", "--check-format", "--statistics", "-o", path.with_suffix(".mo")]
        subprocess.run([*compile_it, path], check=True)


if __name__ == "__main__":
    update(sys.argv[1:])
