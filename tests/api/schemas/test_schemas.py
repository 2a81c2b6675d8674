import copy
import json
import subprocess
import sys
from functools import reduce
from operator import getitem
from pathlib import Path

import jsonschema_rs
import pytest

from games import errors
from tests.support import typegen, web
from tests.support.clients import Client, running_race
from tests.support.contracts import breaking_changes, current, published
from tests.support.needs import lacking
from tests.support.schemas import check_message, check_object

OPENAPI, ASYNCAPI = "schemas/openapi.json", "schemas/asyncapi.json"


def test_the_published_contracts_are_kept_and_current():
    for name, document in current().items():
        assert breaking_changes(published(name), document) == []
        assert document == published(name), "run `make contracts`"


def test_the_clients_types_are_current():
    made = typegen.client_types(published(OPENAPI))
    assert made == typegen.CLIENT.read_text("utf-8"), "run `make contracts`"


def test_the_typescript_types_are_current():
    if not typegen.JSON2TS.exists():
        lacking("json-schema-to-typescript", "install Node.js, then run `make test`")
    for path, made in typegen.typescript_files(published(OPENAPI), published(ASYNCAPI)).items():
        assert made == path.read_text("utf-8"), "run `make contracts`"


@pytest.mark.parametrize("where", [[], ["deal"], ["players", 0], ["players", 0, "user"]])
def test_a_key_that_no_shape_declares_is_refused(where):
    [race] = schemas(published(OPENAPI))["Race"]["examples"]
    reduce(getitem, where, race)["leaked"] = "a seed"
    with pytest.raises(jsonschema_rs.ValidationError, match="leaked"):
        check_object("Race", race)
    with pytest.raises(jsonschema_rs.ValidationError, match="leaked"):
        check_message({"type": "race", "race": race})


def test_openapi_is_valid_and_made_without_warnings(server):
    done = server.manage("spectacular", "--validate", "--fail-on-warn")
    assert (done.returncode, done.stderr) == (0, "")
    served = Client(server.url).get("/openapi.json")
    assert (served, served["openapi"]) == (published(OPENAPI), "3.1.0")
    codes = served["components"]["schemas"]["Problem"]["properties"]["code"]["enum"]
    assert codes == [kind.code for kind in errors.Refusal.__subclasses__()]


def test_asyncapi_is_valid(anyone):
    specification = Path("node_modules/@asyncapi/specs/schemas/3.0.0-without-$id.json")
    if not specification.exists():
        lacking("the AsyncAPI specification", "install Node.js, then run `make test`")
    jsonschema_rs.validate(json.loads(specification.read_bytes()), anyone.get("/asyncapi.json"))


def test_the_examples_fit_their_schemas():
    for name, schema in schemas(published(OPENAPI)).items():
        for example in schema.get("examples", []):
            check_object(name, example)
    for name, message in published(ASYNCAPI)["components"]["messages"].items():
        check_message(message["examples"][0]["payload"], name)


def test_the_reference_lists_every_socket_message(server):
    page = web.get(f"{server.url}/api/docs").text
    messages = published(ASYNCAPI)["components"]["messages"].values()
    assert all(f"<b>{message['name']}</b>" in page for message in messages)


def schemas(document):
    return document["components"]["schemas"]


def payload(document, name):
    return document["components"]["messages"][name]["payload"]


@pytest.mark.parametrize(
    ("name", "change", "breaks"),
    [
        (OPENAPI, lambda d: d["paths"].pop("/api/v1/keys"), True),
        (
            OPENAPI,
            lambda d: d["paths"]["/api/v1/keys"]["get"].update(security=[{"token": []}]),
            True,
        ),
        (OPENAPI, lambda d: schemas(d)["User"]["properties"].pop("bot"), True),
        (OPENAPI, lambda d: schemas(d)["Problem"]["properties"].pop("title"), True),
        (OPENAPI, lambda d: schemas(d)["User"]["required"].remove("bot"), True),
        (
            OPENAPI,
            lambda d: schemas(d)["User"]["properties"]["id"].update(type=["string", "null"]),
            True,
        ),
        (OPENAPI, lambda d: schemas(d)["Problem"]["properties"]["code"]["enum"].pop(), True),
        (OPENAPI, lambda d: schemas(d)["NewRace"].update(required=["seats"]), True),
        (OPENAPI, lambda d: schemas(d)["NewRace"]["properties"]["seats"].update(maximum=8), True),
        (OPENAPI, lambda d: schemas(d)["NewRace"]["properties"]["seats"].update(default=3), True),
        (OPENAPI, lambda d: schemas(d)["NewRace"]["properties"]["seats"].update(maximum=99), False),
        (OPENAPI, lambda d: schemas(d)["User"]["properties"].update(new={"type": "string"}), False),
        (ASYNCAPI, lambda d: d["operations"]["send"]["messages"].pop(), True),
        (ASYNCAPI, lambda d: d["channels"]["race"].update(address="/ws/v2"), True),
        (ASYNCAPI, lambda d: schemas(d)["Board"]["properties"].pop("base"), True),
        (ASYNCAPI, lambda d: payload(d, "ping")["required"].append("id"), True),
        (ASYNCAPI, lambda d: payload(d, "pong")["required"].append("id"), False),
    ],
)
def test_a_breaking_change_is_told_from_an_addition(name, change, breaks):
    changed = copy.deepcopy(published(name))
    change(changed)
    assert bool(breaking_changes(published(name), changed)) == breaks


@pytest.mark.slow
def test_schemathesis_finds_no_fault(own_server, tmp_path):
    # It has its own server, because it registers the examples' names and joins the queue.
    server = own_server({"DUCHESS_POOL_SIZE": "6"}).start()
    ann = Client.guest(server.url, "Ann")
    finished, live = running_race(ann), running_race(ann)
    ann.play(finished, ["r1-f", "stop"])
    series_id = ann.post("/series", {"rounds": 2})["id"]
    (tmp_path / "schemathesis.toml").write_text(f"""
        [parameters]
        race_id = "{live}"
        user_id = "{ann.id}"
        series_id = "{series_id}"
        [[operations]]
        include-path-regex = "replay"
        parameters = {{ race_id = "{finished}", player = 0 }}
    """)
    checks = (
        "not_a_server_error,status_code_conformance,content_type_conformance,"
        "response_headers_conformance,response_schema_conformance,ignored_auth,unsupported_method"
    )
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"{server.url}/api/v1/openapi.json",
    ]
    command += ["--checks", checks, "--max-examples", "12", "--seed", "1", "--no-color"]
    command += [
        "--phases",
        "examples,coverage,fuzzing",
        "--header",
        f"Authorization: Bearer {ann.token}",
    ]
    for operation in ("deleteMe", "revokeToken"):  # each would end the run's own token
        command += ["--exclude-operation-id", operation]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-6000:]
    assert "Traceback" not in server.log, server.log
