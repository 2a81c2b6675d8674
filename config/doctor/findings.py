"""What a check has found."""

from enum import Enum
from typing import NamedTuple


class Verdict(Enum):
    OK = "ok"
    NOTE = "note"  # It was not checked, or may be as the operator wants it.
    PROBLEM = "PROBLEM"


class Finding(NamedTuple):
    verdict: Verdict
    subject: str
    text: str


class Problem(Exception):
    """A check has failed. The message says what is wrong, and then what to change."""
