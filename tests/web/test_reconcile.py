import json
import os
from pathlib import Path

import pytest

WAVE = {
    "query": "神奈川沖浪裏",
    "type": "work",
    "limit": 2,
    "properties": [{"pid": "artist", "v": [{"id": "Q5586", "name": "葛飾北斎"}]}, {"pid": "date", "v": 1831.0}],
}
BATCH = {"q0": WAVE, "q1": {"query": ""}, "q2": {"properties": [{"pid": "series", "v": True}]}}


def test_a_batch_is_answered_alike_by_get_and_post(client):
    form = {"queries": json.dumps(BATCH)}
    answer = client.post("/reconcile", data=form).json()
    assert answer == client.get("/reconcile", params=form).json()
    best, other = answer["q0"]["result"]
    assert (best["id"], best["match"], other["match"]) == ("E2", True, False)
    assert best["score"] > 90 > other["score"]
    assert not any(each["match"] for name in ("q1", "q2") for each in answer[name]["result"])


def test_every_service_of_the_manifest_answers(client):
    manifest = client.get("/reconcile").json()

    def ask(service, **query):
        return client.get(service["service_url"] + service["service_path"], params=query).json()

    assert "Hokusai" in client.get(manifest["preview"]["url"].replace("{{id}}", "E2")).text
    assert [each["id"] for each in ask(manifest["suggest"]["entity"], prefix="under the")["result"]] == ["E2"]
    assert [each["id"] for each in ask(manifest["suggest"]["property"], prefix="A")["result"]] == ["artist"]
    assert {"id": "date", "name": "date"} in ask(manifest["extend"]["propose_properties"], type="work")["properties"]
    wanted = {"ids": ["E2", "E5", "none"], "properties": [{"id": "date"}]}
    assert client.post("/reconcile", data={"extend": json.dumps(wanted)}).json()["rows"] == {
        "E2": {"date": [{"str": "c. 1831"}]},
        "E5": {"date": []},
        "none": {"date": []},
    }


def test_bad_queries_are_refused_and_there_is_no_jsonp(client):
    assert client.post("/reconcile", data={"queries": "[1"}).status_code == 422
    assert client.get("/reconcile?callback=steal").json()["versions"] == ["0.2"]


@pytest.mark.skipif("SEOGO_RECONCILIATION_SCHEMAS" not in os.environ, reason="It needs the specification's schemas")
def test_the_answers_fit_the_specifications_schemas(client):
    from jsonschema import Draft7Validator
    from referencing import Registry
    from referencing.jsonschema import DRAFT7

    folder = Path(os.environ["SEOGO_RECONCILIATION_SCHEMAS"])
    schemas = {path.stem: json.loads(path.read_bytes()) for path in folder.glob("*.json")}
    registry = Registry().with_resources((each["$id"], DRAFT7.create_resource(each)) for each in schemas.values())
    documents = {
        "manifest": client.get("/reconcile").json(),
        "reconciliation-query-batch": BATCH,
        "reconciliation-result-batch": client.post("/reconcile", data={"queries": json.dumps(BATCH)}).json(),
    }
    for name, document in documents.items():
        Draft7Validator(schemas[name], registry=registry).validate(document)


@pytest.mark.browser
def test_a_real_client_reconciles_a_table(url, examples):
    import pandas as pd
    from reconciler import reconcile

    prints = pd.read_csv(examples / "prints-ja.csv").iloc[[0, 4]]
    endpoint, artists = f"{url}/reconcile", {"artist": prints["絵師"]}
    found = reconcile(prints["作品名"], type_id="work", property_mapping=artists, reconciliation_endpoint=endpoint)
    assert dict(zip(found["input_value"], found["id"], strict=True)) == {"神奈川沖浪裏": "E2", "蒲原 夜之雪": "E1"}
