"""For the servers that tests start: the site's settings, with short waits and a cheap hash."""

import json
import os

from config.settings import *
from config.settings import DATABASES, LANGUAGES, LOCALE_PATHS, WAITS

WAITS = WAITS._replace(redis_answer=2, access_recheck=1, bot_lease=3)
WAITS = WAITS._replace(job_poll=1.5)  # several servers idle at once, on the tests' own cores
WAITS = WAITS._replace(outage_after=30)  # and one that is starved of them has had no outage
WAITS = WAITS._replace(**json.loads(os.environ.get("TEST_WAITS", "{}")))
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["OPTIONS"]["timeout"] = WAITS.database_lock

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
ANALYSE_WHEN_IDLE = False

if pseudo_locale := os.environ.get("TEST_PSEUDO_LOCALE"):  # see tests/support/pseudo.py
    LANGUAGES = [*LANGUAGES, ("ar-xb", "Þšéúðó")]
    LOCALE_PATHS = [*LOCALE_PATHS, pseudo_locale]
