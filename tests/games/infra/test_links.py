import pytest

from games.modes.series import services as series
from tests.support.services import started_race, submit

pytestmark = pytest.mark.usefixtures("services")


@pytest.mark.parametrize(
    "tail", [".", ",", ").", "!?", "%22", "%E2%80%9D", "%E3%80%82", "%20", "/", "/."]
)
def test_a_shared_link_opens_with_its_sentences_punctuation(client, tail):
    race_id, ann = started_race(1)
    submit(race_id, ann, ["stop"])
    night = series.create_series(ann, 2, {}, {"seats": 2})
    for link in (
        f"/races/{race_id}",
        f"/races/{race_id}/replay",
        f"/challenge/{race_id}/{ann.id}",
        f"/series/{night.id}",
        f"/players/{ann.id}",
        "/daily",
    ):
        page = client.get(link + tail, follow=True)
        assert (page.status_code, page.redirect_chain) == (200, [(link, 301)])


def test_a_link_keeps_its_query_and_never_leads_off_the_site(client):
    assert client.get("/daily?day=2026-01-01.")["Location"] == "/daily?day=2026-01-01"
    assert client.get("/DAILY")["Location"] == "/daily"
    assert client.get("/", PATH_INFO="//elsewhere.invalid/.").status_code == 404
