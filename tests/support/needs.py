import os
import time

import pytest


def lacking(what, how_to_get_it):
    """Skip for want of a program, except in CI, where nothing is skipped."""
    message = f"needs {what}: {how_to_get_it}"
    if os.environ.get("CI"):
        pytest.fail(message)
    pytest.skip(message)


def eventually(condition, timeout=20):
    """The first truthy result of `condition`."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result
