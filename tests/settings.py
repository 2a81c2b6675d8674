"""The site's settings, kept away from the developer's own data."""

import atexit
import os
import shutil
import tempfile

os.environ["DUCHESS_DATA_DIR"] = tempfile.mkdtemp(prefix="duchess-test-")
os.environ.update(DUCHESS_POOL_SIZE="0", DUCHESS_ANALYSE="asked", DUCHESS_LIMITS="off")
atexit.register(shutil.rmtree, os.environ["DUCHESS_DATA_DIR"], ignore_errors=True)

from config.settings import *
from config.settings import DATA_DIR, DATABASES

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, not memory, so that threads meet real locks.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
ANALYSE_WHEN_IDLE = False
