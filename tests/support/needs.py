import os
import time

import pytest


def lacking(what, how_to_get_it):
    """Skip the test because a program is missing, or fail it in CI."""
    message = f"needs {what}: {how_to_get_it}"
    if os.environ.get("CI"):
        pytest.fail(message)
    pytest.skip(message)


def eventually(condition, timeout=20):
    """Poll `condition` and return its first truthy result, or fail after the timeout."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result
