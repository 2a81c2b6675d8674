"""Checking the words with which an engine's refusal is explained."""

import re
from contextlib import contextmanager

import pytest

from games.words.reasons import explain


@contextmanager
def refused(error, words):
    with pytest.raises(error) as caught:
        yield
    assert re.search(words, explain(caught.value.reason))
