import pytest


@pytest.mark.parametrize("day", ["yesterday", "2026-13-01", "9999-12-31", "0001-01-01", "%00"])
def test_a_bad_day_is_refused(anyone, day):
    assert anyone.refusal("GET", f"/daily?day={day}") == (400, "invalid")
