import csv
import io
import json
import unicodedata
from urllib.parse import unquote

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import seogo
from seogo.dating.corpus import read_corpus
from seogo.documents import Reading
from seogo.hanja.examples import read_examples
from seogo.linking.pairs import read_pairs
from seogo.punctuation.editions import read_editions
from seogo.web.reviews.editing import Slot, latest

EXAM = ("2030-11_csat.txt", "The glacier moves slowly through the valley. Every glacier leaves a deep mark.")


def settle(client, work):
    client.correct(work, *([f"{start}:{end}", value] for start, end, value, *_ in work["draft"]["slots"]))


def saved(answer, folder):
    path = folder / "training.jsonl"
    path.write_bytes(answer.raise_for_status().content)
    return path


def rows(answer):
    return list(csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig"))))


@given(st.lists(st.tuples(st.integers(0, 8), st.integers(0, 3))))
def test_a_change_displaces_exactly_the_slots_that_it_overlaps(spans):
    slots, standing = [Slot(start, start + size, str(n)) for n, (start, size) in enumerate(spans)], []
    for new in slots:
        standing = [old for old in standing if old[:2] != new[:2] and not (old.start < new.end and new.start < old.end)]
        standing.append(new)
    assert latest(slots, 11) == sorted(standing)


@pytest.mark.parametrize("options", [{}, {"redo": True}, {"marks": "full"}, {"marks": "full", "redo": True}])
def test_an_uncorrected_draft_downloads_as_the_python_result(client, options):
    text = "論語曰學而時習之不亦說乎\r\n\r\n子曰。 《詩》三百 一言以蔽之曰「思無邪」賜𠀀乭米三石\r\n"
    work = client.draft("punctuation", ("a.txt", text), **options)
    assert client.download(work).text == seogo.punctuate(text, **options).result


def test_a_correction_comes_back_in_the_files_own_format(client):
    document, file = docx.Document(), io.BytesIO()
    document.add_paragraph().add_run("𠀀 발전").bold = True
    document.save(file)
    work = client.draft("hanja", ("folder/원고 1.docx", file.getvalue()))
    client.correct(work, ["2:4", "發電"])
    answer = client.download(work)
    assert unquote(answer.headers["content-disposition"]).endswith("''원고 1.docx")
    assert [(run.text, run.bold) for run in docx.Document(io.BytesIO(answer.content)).paragraphs[0].runs] == [
        ("𠀀 發電", True)
    ]
    assert (
        client.download(work, kind="txt", style="hangul-hanja").content.decode("utf-8-sig").strip() == "𠀀 발전(發電)"
    )


@pytest.mark.parametrize("change", [["2:1", ""], ["0:9", ""], ["-1:0", ""], ["1:3", ""], ["1:1", "\n"], ["a", ""]])
def test_a_change_outside_the_text_or_across_lines_is_refused(client, change):
    work = client.draft("punctuation", ("a.txt", "子曰\n學"))
    assert client.correct(work, change).status_code == 422
    assert client.get(f"/api/works/{work['id']}").json()["steps"] == []


def test_a_bad_file_fails_in_both_languages_and_saves_nothing(client):
    before = client.get("/api/works").json()
    task = client.finish(client.start("punctuation", ("broken.hwpx", b"not a package")))
    assert task["state"] == "failed"
    assert all("broken.hwpx" in words for words in task["error"])
    assert client.get("/api/works").json() == before


def test_reviewed_punctuation_is_training_data(client, tmp_path, examples):
    work = client.draft("punctuation", ("a.txt", (examples / "hanmun.txt").read_text("utf-8").replace("\n", "")))
    assert "Nothing is reviewed" in client.download(work, kind="training").json()["detail"]
    settle(client, work)
    client.correct(work, ["1:1", "!"])
    (edition,) = read_editions([saved(client.download(work, kind="training"), tmp_path)], Reading())
    assert edition.text == client.download(work).text
    assert edition.text.startswith("國!之")


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_reviewed_hanja_is_training_data(client, tmp_path, form):
    words = [unicodedata.normalize(form, word) for word in ("𠀀 ", "발전", " ", "사과")]
    second, third = 2 + len(words[1]), len("".join(words[:3]))
    work = client.draft("hanja", ("a.txt", "".join(words)))
    client.correct(work, [f"2:{second}", "發電"], [f"{third}:{third + len(words[3])}", words[3]])
    (example,) = read_examples(saved(client.download(work, kind="training"), tmp_path), Reading())
    assert (example.text, example.spans, example.complete) == ("𠀀 발전 사과", [(2, 4, "發電"), (5, 7, "")], False)


def test_reviewed_readings_are_training_data(client):
    work = client.draft("hangul", ("a.txt", "音樂과"))
    settle(client, work)
    assert client.download(work, kind="training").json()["spans"] == [[0, 2, "音樂"]]


def test_the_personal_dictionary_shapes_later_drafts(connect, tmp_path):
    client = connect(tmp_path)
    entries = [("hanja", "발전", "發電"), ("hanja", "경제", "경제"), ("punctuation", "學而|時", "! ")]
    for job, term, value in entries:
        client.post(f"/api/dictionaries/{job}", json={"term": term, "value": value}).raise_for_status()
    for job, term, value in [("hanja", "학교", "敎室"), ("hanja", "", ""), ("punctuation", "子曰", ",")]:
        assert client.post(f"/api/dictionaries/{job}", json={"term": term, "value": value}).status_code == 422
    assert client.download(client.draft("hanja", ("a.txt", "경제 발전"))).text == "경제 發電"
    assert "學而! 時" in client.download(client.draft("punctuation", ("a.txt", "學而時習之"))).text
    client.delete("/api/dictionaries/hanja", params={"term": "발전"})
    assert client.get("/api/dictionaries/hanja").json() == {"경제": "경제"}


def test_candidates_have_glosses_and_keep_a_words_ending(client):
    found = {each["replacement"]: each["gloss"] for each in client.get("/api/candidates?word=발전을").json()}
    assert {"發展을", "發電을", "發전을"} <= found.keys()
    assert "번개" in found["發電을"]


def test_dating_keeps_verdicts_when_documents_are_added(client, tmp_path):
    work = client.draft("dating", "hunminjeongeum.txt")
    assert client.correct(work, ["0", "1500-1400"]).status_code == 422
    client.correct(work, ["0", "1447-1459"])
    table = ("letters.csv", "id,text\n1,짧다\n2,또 짧다\n")
    page = ("page.xml", "<TEI><text><p>짧다</p><p>또 짧다</p></text></TEI>")
    work = client.draft("dating", "dongnip-sinmun.txt", table, page, path=f"/api/works/{work['id']}/files")
    assert [(row["source"], row["reviewed_year"]) for row in rows(client.download(work, kind="csv"))] == [
        ("hunminjeongeum.txt", "1447-1459"),
        ("dongnip-sinmun.txt", ""),
        ("letters.csv#1", ""),
        ("letters.csv#2", ""),
        ("page.xml", ""),
    ]
    charts = client.get(f"/api/works/{work['id']}/charts", headers={"Accept-Language": "ko"}).json()
    assert "연표" in charts["timeline"]
    assert {"decades", "spelling 0"} <= charts.keys()
    (dated,) = read_corpus([saved(client.download(work, kind="training"), tmp_path)], "syllables")
    assert (dated.first, dated.last) == (1447, 1459)


def test_linking_exports_the_persons_decisions_and_trains_on_those_alone(client, tmp_path):
    work = client.draft("linking", "prints-ja.csv", "prints-en.csv")
    chosen = work["draft"]["links"][0]["candidates"][2]
    assert client.correct(work, ["0", "5"]).status_code == 422
    client.correct(work, ["0", "2"], ["1", "none"])
    first, second, third, *_ = rows(client.download(work, kind="csv"))
    assert (first["match_id"], first["decision"], first["decided_by"]) == (chosen["right"], "match", "person")
    assert (second["match_id"], second["decision"], third["decided_by"]) == ("", "none", "model")
    (pair,) = read_pairs([saved(client.download(work, kind="training"), tmp_path)])
    assert (pair.left.title, pair.right.title) == ("神奈川沖浪裏", chosen["title"])


def test_columns_that_are_not_recognised_are_left_to_the_person(client):
    file = ("a.csv", "id,을\n1,神奈川沖浪裏\n")
    preview = client.post("/api/columns", files={"file": file}).json()
    assert (preview["headings"], preview["columns"]["id"], preview["columns"]["title"]) == (["id", "을"], "id", None)
    work = client.draft("linking", file, "prints-en.csv", left_columns={"title": "을"})
    assert work["draft"]["links"][0]["title"] == "神奈川沖浪裏"


def test_a_forecast_exports_as_it_was_filtered_struck_and_glossed(client):
    work = client.draft("vocabulary", EXAM, top=5)
    assert work["draft"]["forecast"]["exams"][-1] == "2030-11_csat"
    first, second, third, *_ = (word["word"] for word in work["draft"]["forecast"]["words"])
    client.correct(work, [f"known {second}", "yes"], [f"korean {first}", "나의 뜻"])
    lines = client.download(work, kind="jsonl", words=[third, second, first]).text.splitlines()
    assert [json.loads(line)["word"] for line in lines] == [third, first]
    assert json.loads(lines[1])["korean"] == "나의 뜻"
