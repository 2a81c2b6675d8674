import pytest


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"rounds": 0},
        {"rounds": 21},
        {"rounds": 2, "seats": 65},
        {"rounds": 2, "seed": "winter"},
        {"rounds": 2, "name": "x" * 61},
        {"rounds": 2, "name": "a\r\nb"},
    ],
)
def test_a_bad_series_is_refused(ann, body):
    assert ann.refusal("POST", "/series", body) == (400, "invalid")


def test_a_series_is_made_once_and_its_csv_is_a_download(ann, anyone):
    body, key = {"rounds": 2, "name": '"; =x'}, {"Idempotency-Key": "once"}
    made, again = (ann.send("POST", "/series", body, headers=key).json() for _ in range(2))
    assert made == again == anyone.get(f"/series/{made['id']}")
    headers = anyone.send("GET", f"/series/{made['id']}/standings.csv").headers
    assert headers["Content-Type"] == "text/csv; charset=utf-8"
    assert headers["Content-Disposition"] == f'attachment; filename="standings-{made["id"]}.csv"'
