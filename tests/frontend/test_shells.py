"""The pages with no race in them, which a script shows without a page load."""

import pytest


@pytest.mark.parametrize("name", ["search", "quick", "rematch"])
def test_a_shell_takes_no_query(client, db, django_assert_num_queries, name):
    with django_assert_num_queries(0):
        response = client.get(f"/shells/{name}")
    assert response.status_code == 200
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]


def test_there_is_no_shell_for_other_kinds(client, db):
    assert client.get("/shells/series").status_code == 404
