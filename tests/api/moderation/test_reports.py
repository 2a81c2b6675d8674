import pytest

from tests.support.clients import running_race


def test_a_report_made_twice_is_one_with_both_notes(ann, bob):
    body = {"user": bob.id, "reason": "cheating", "race": running_race(ann, bob)}
    first, again = (ann.post("/reports", body | {"note": note}) for note in ("One\r\n", "Two"))
    assert (again["id"], again["note"]) == (first["id"], "One\n\nTwo")
    assert (ann.get("/me/export")["reports"], bob.get("/me/export")["reports"]) == ([again], [])


@pytest.mark.parametrize(
    ("changes", "refusal"),
    [
        ({"reason": "pace"}, (400, "invalid")),
        ({"note": "x" * 1001}, (400, "invalid")),
        ({"note": "\x00"}, (400, "invalid")),
        ({"race": "a" * 24}, (400, "invalid")),
        ({"user": "nobody"}, (404, "not_found")),
    ],
)
def test_a_bad_report_is_refused(ann, bob, changes, refusal):
    assert ann.refusal("POST", "/reports", {"user": bob.id, "reason": "other"} | changes) == refusal


def test_it_takes_a_user_and_someone_else(ann, anyone):
    body = {"user": ann.id, "reason": "name"}
    assert (
        anyone.refusal("POST", "/reports", body)[0],
        ann.refusal("POST", "/reports", body)[0],
    ) == (401, 400)
