from hashlib import sha256

import pytest

from games.engine.deals import deal
from games.engine.errors import BadSeed
from games.engine.seeds import commitment, normalize_seed
from games.engine.variants import DUCHESS


def test_the_mapping_never_changes():
    assert deal(DUCHESS, "winter").tableau == (("TS",), ("9C",), ("2D",), ("5S",))
    assert deal(DUCHESS, "pysol:1").tableau == (("AD",), ("QC",), ("KH",), ("3H",))
    assert commitment("demon", "é") == sha256("duchess-race/1:demon:é".encode()).hexdigest()


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("  Winter\n", "winter"),
        ("E\u0301", "É"),  # composed first, and only ASCII is lower-cased
        ("J\u030c", "ǰ"),  # composes only once it is lower case
        ("\u212a", "k"),
        ("PySol:12", "pysol:12"),
        ("pysol:00123", "pysol:123"),
        ("pysol:ms123", "pysol:123"),
        ("pysol:12,345", "pysol:12345"),
        ("pysol: #1234-5678 9", "pysol:123456789"),
        ("00123", "00123"),
        ("ms123", "ms123"),
        ("x" * 128, "x" * 128),
    ],
)
def test_normal_form(typed, stored):
    assert normalize_seed(typed) == stored


@pytest.mark.parametrize(
    "typed",
    [" ", "x" * 129, "a\0b", "a\nb", "\ud800", "pysol:", "pysol:0", "pysol:00", "pysol:١",
     "pysol:1x", "pysol:ms32000", "pysol:" + "1" * 21],
)  # fmt: skip
def test_refused(typed):
    with pytest.raises(BadSeed):
        normalize_seed(typed)
