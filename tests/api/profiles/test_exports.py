import json

from tests.support.clients import running_race
from tests.support.schemas import check_object


def test_finished_races_stream_as_ndjson(ann, anyone):
    made = [running_race(ann, public=number == 3) for number in range(27)]
    for race_id in made[:-1]:
        ann.play(race_id, ["stop"])

    def stream(client, query=""):
        response = client.send("GET", f"/users/{ann.id}/races{query}")
        assert response.headers["Content-Type"] == "application/x-ndjson"
        return [json.loads(line) for line in response.content.splitlines()]

    assert [race["id"] for race in stream(ann)] == made[-2::-1]
    [public] = stream(anyone, "?replays=true")
    check_object("ExportedRace", public)
    assert public["replay"] == anyone.get(f"/races/{made[3]}/replay")
    assert [race["id"] for race in ann.get("/me/export")["races"]] == made[::-1]
