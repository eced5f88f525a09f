"""What `punctuate`, `hanja` and `hangul` do with their inputs and outputs."""

import io
import json
import signal
import subprocess
import sys
import time

import docx
import pytest
from typer import Exit

from seogo import punctuate
from seogo.cli.revise import revise
from seogo.errors import SeogoError


@pytest.fixture
def run(job, monkeypatch):
    monkeypatch.setenv("SEOGO_LANGUAGE", "en")

    def run(*inputs, text=None, output=None, format="text", in_place=False, cluster=None):
        revise(job(), list(inputs), text, output, format, None, None, in_place, cluster)

    return run


def test_a_bad_file_is_reported_and_the_status_says_so_and_a_notice_is_said_once(run, corpus, tmp_path, capsys):
    (corpus / "a.png").write_bytes(b"\x89PNG")
    for output in (tmp_path / "out", None):
        with pytest.raises(Exit) as stopped:
            run(corpus, output=output)
        printed, said = capsys.readouterr()
        assert stopped.value.exit_code == 1
        assert (said.count("A notice."), said.count("a.png"), said.count("Skipped 1 of 13")) == (1, 1, 1)
        assert printed.count("子曰,") == (0 if output else 12)


def test_several_inputs_go_to_a_folder_or_to_one_text(run, corpus, tree, tmp_path):
    inputs = corpus / "권0/0.txt", corpus / "권1"
    run(*inputs, output=tmp_path / "out")
    assert tree(tmp_path / "out").keys() == {"0.txt", "권1/1.txt", "권1/4.txt", "권1/7.txt", "권1/10.txt"}
    run(*inputs, output=tmp_path / "all.txt")
    assert (tmp_path / "all.txt").read_text(encoding="utf-8").count("子曰,") == 5


def test_json_lines_go_to_a_file_or_to_a_file_for_each_input(run, corpus, tmp_path):
    run(corpus / "권0/0.txt", output=tmp_path / "one.jsonl", format="jsonl")
    run(corpus, output=tmp_path / "out", format="jsonl")
    run(corpus, output=tmp_path / "all.jsonl", format="jsonl")
    line = (tmp_path / "one.jsonl").read_bytes()
    assert json.loads(line)["result"] == "子曰,學而時習之0"
    assert (tmp_path / "out/권0/0.txt.jsonl").read_bytes() == line
    assert (tmp_path / "all.jsonl").read_bytes().startswith(line)


def test_text_is_never_taken_for_a_format(run, capsys):
    run(text='{"text": "子曰"}')
    assert capsys.readouterr().out == '{"text": "子曰,"}\n'


def test_an_input_is_overwritten_only_in_place_and_a_word_file_keeps_every_backup(run, tmp_path):
    source, data, path = docx.Document(), io.BytesIO(), tmp_path / "논어.docx"
    source.add_paragraph("子曰學")
    source.save(data)
    path.write_bytes(data.getvalue())
    with pytest.raises(SeogoError, match="would be overwritten"):
        run(path, output=path)
    run(path, in_place=True)
    run(path, in_place=True)
    assert (tmp_path / "논어.docx.bak").read_bytes() == data.getvalue()
    texts = [docx.Document(str(file)).paragraphs[0].text for file in (tmp_path / "논어.docx.2.bak", path)]
    assert texts == ["子曰,學", "子曰,,學"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"text": "學"}, "not both"),
        ({"in_place": True, "format": "jsonl"}, "--in-place writes over files"),
        ({"cluster": "anywhere"}, "--cluster works from files to a folder"),
    ],
)
def test_options_that_contradict_each_other_are_refused(run, corpus, options, message):
    with pytest.raises(SeogoError, match=message):
        run(corpus, **options)


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
def test_the_real_command_resumes_after_ctrl_c_and_after_a_kill(seogo, tree, tmp_path):
    corpus, output = tmp_path / "corpus", tmp_path / "out"
    corpus.mkdir()
    for number in range(40):
        (corpus / f"{number:02}.txt").write_bytes(f"上曰可傳曰知道{number}\n".encode() * 100)
    arguments = ["punctuate", corpus, "-o", output]
    for stop, awaited, status in [(signal.SIGINT, "01.txt", 130), (signal.SIGKILL, "12.txt", -9)]:
        with subprocess.Popen([sys.executable, "-m", "seogo", *arguments], stderr=subprocess.DEVNULL) as process:
            while not (output / awaited).exists() and process.poll() is None:
                time.sleep(0.001)
            process.send_signal(stop)
        assert process.returncode == status
    assert "kept from the earlier run" in seogo(*arguments).stderr
    assert tree(output) == {name: punctuate(data.decode()).result.encode() for name, data in tree(corpus).items()}
