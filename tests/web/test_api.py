import json
from dataclasses import asdict

import pytest

import seogo
from seogo.api.vocabulary import backtest_vocabulary
from seogo.web import api


def as_json(result):
    return json.loads(json.dumps(asdict(result)))


@pytest.mark.parametrize(
    ("route", "call", "body"),
    [
        ("punctuate", seogo.punctuate, {"text": "子曰學而時習之不亦說乎", "marks": "full"}),
        ("hanja", seogo.to_hanja, {"text": "𠀀 경제 발전", "dictionary": {"발전": "發電"}}),
        ("hangul", seogo.to_hangul, {"text": "音樂과 快樂", "style": "hangul-hanja"}),
    ],
)
def test_an_editing_route_gives_the_python_result(client, route, call, body):
    expected, answer = call(**body), client.post(f"/api/{route}", json=body).json()
    assert answer["result"] == expected.result != body["text"]
    assert answer["edits"] == [as_json(edit) for edit in expected.edits]


def test_a_streamed_answer_is_whole(client, monkeypatch):
    body = {"text": "上曰可傳曰知道" * 5}
    whole = client.post("/api/punctuate", json=body)
    monkeypatch.setattr(api, "EDITS_AT_ONCE", 2)
    streamed = client.post("/api/punctuate", json=body)
    assert "content-length" not in streamed.headers
    assert streamed.content == whole.content


def test_the_other_routes_give_the_python_results(client, examples):
    text, left, right = (examples / "hunminjeongeum.txt").read_text("utf-8"), ["神奈川沖浪裏"], [{"title": "Kanagawa"}]
    dated = client.post("/api/date", json={"text": text}, headers={"Accept-Language": "ko-KR,en;q=0.5"})
    assert dated.json() == as_json(seogo.date(text, language="ko"))
    assert client.post("/api/link", json={"left": left, "right": right}).json() == as_json(seogo.link(left, right))
    assert client.post("/api/vocabulary", json={"top": 3}).json() == as_json(seogo.forecast_vocabulary(top=3))
    tried = client.post("/api/vocabulary/backtest", json={"since": 2024})
    assert tried.json() == as_json(backtest_vocabulary(since=2024))


def test_a_forecast_takes_exams_as_text(client):
    exam = {"name": "2020-11_csat", "text": "The glacier moves slowly through the valley."}
    answer = client.post("/api/vocabulary", json={"exams": [exam], "level": "all"}).json()
    assert answer["exams"] == ["2020-11_csat"]
    assert "glacier" in [word["word"] for word in answer["words"]]


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("punctuate", '{"text": "子曰", "model": "folder"}', "model"),
        ("punctuate", '{"text": "\\ud800"}', "text"),
        ("punctuate", '{"text": "子曰", "\\ud800": 1}', "body"),
        ("punctuate", "{", "JSON"),
        ("hanja", '{"text": "학교", "dictionary": "terms.txt"}', "dictionary"),
        ("hanja", '{"text": "학교", "dictionary": {"학교": "敎室"}}', "cannot be read as 학교"),
        ("link", '{"left": "left.csv", "right": []}', "left"),
        ("link", '{"left": ["\\udc00"], "right": []}', "left"),
        ("vocabulary", '{"known": "words.txt"}', "known"),
    ],
)
def test_bad_input_is_refused_and_no_string_is_taken_for_a_path(client, route, body, cause):
    answer = client.post(f"/api/{route}", content=body, headers={"Content-Type": "application/json"})
    assert answer.status_code == 422
    assert cause in answer.json()["detail"]


def test_an_error_has_the_python_words_in_the_language_asked_for(client):
    body = {"text": "학교", "dictionary": {"학교": "敎室"}}
    with pytest.raises(seogo.SeogoError) as raised:
        seogo.to_hanja(**body)
    answers = [client.post("/api/hanja", json=body, headers={"Accept-Language": tag}) for tag in ("fr, en", "ko")]
    assert [answer.json()["detail"] for answer in answers] == list(raised.value.message)


def test_the_schema_types_each_job_and_its_page_is_local(client):
    paths = client.get("/openapi.json").json()["paths"]
    for route, name in {"punctuate": "Revised", "date": "Dating", "link": "Linkage", "vocabulary": "Forecast"}.items():
        assert paths[f"/api/{route}"]["post"]["responses"]["200"]["content"]["application/json"]["schema"] == {
            "$ref": f"#/components/schemas/{name}"
        }
    assert "https://" not in client.get("/docs").text
