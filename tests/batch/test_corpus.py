from itertools import islice

import pytest

from seogo.batch.corpus import revise_corpus
from seogo.batch.task import Task
from seogo.errors import SeogoError


def marked(files, mark=","):
    return {name: data.replace("曰".encode(), f"曰{mark}".encode()) for name, data in files.items()}


def stop_after(count, outcomes):
    assert len(list(islice(outcomes, count))) == count
    outcomes.close()


def test_a_pool_mirrors_a_folder_and_skips_bad_files_and_one_that_kills_its_worker(job, corpus, tree, tmp_path):
    good = tree(corpus)
    (corpus / "권1" / "cut.xml").write_bytes(b"<doc><sent>")
    (corpus / "권2" / "fatal.txt").write_bytes("死生有命".encode())
    outcomes = list(revise_corpus(Task(job()), [corpus], tmp_path / "out", processes=2))
    errors = {outcome.source.name: str(outcome.error) for outcome in outcomes if outcome.error}
    assert errors.keys() == {"cut.xml", "fatal.txt"}
    assert "cut short" in errors["cut.xml"]
    assert "stopped the process" in errors["fatal.txt"]
    assert (len(outcomes), outcomes[-1].progress) == (14, 1)
    written = tree(tmp_path / "out")
    del written[".seogo-progress"]
    assert written == marked(good)


@pytest.mark.parametrize("in_place", [False, True])
def test_a_stopped_run_resumes_to_the_same_result(job, corpus, tree, tmp_path, in_place):
    expected, output = marked(tree(corpus)), None if in_place else tmp_path / "out"
    stop_after(5, revise_corpus(Task(job()), [corpus], output))
    assert sum(outcome.resumed for outcome in revise_corpus(Task(job()), [corpus], output)) == 5
    assert tree(output or corpus) == expected


def test_resuming_redoes_what_has_changed(job, corpus, tree, tmp_path):
    output = tmp_path / "out"
    stop_after(4, revise_corpus(Task(job()), [corpus], output))
    (corpus / "권0/0.txt").write_bytes("王曰可也\n".encode())
    (output / "권0/3.txt").write_bytes(b"")
    assert sum(outcome.resumed for outcome in revise_corpus(Task(job()), [corpus], output)) == 2
    assert tree(output) == marked(tree(corpus))


def test_other_options_resume_nothing(job, corpus, tree, tmp_path):
    stop_after(4, revise_corpus(Task(job()), [corpus], tmp_path / "out"))
    assert not any(outcome.resumed for outcome in revise_corpus(Task(job(":")), [corpus], tmp_path / "out"))
    assert tree(tmp_path / "out") == marked(tree(corpus), ":")


def test_what_would_fail_for_every_file_stops_the_run(job, corpus, tmp_path):
    with pytest.raises(SeogoError, match="model is missing"):
        next(revise_corpus(Task(job("")), [corpus], tmp_path / "out"))


def test_an_output_inside_the_input_is_not_read(job, corpus, tree):
    expected = marked(tree(corpus))
    stop_after(5, revise_corpus(Task(job()), [corpus], corpus / "out"))
    list(revise_corpus(Task(job()), [corpus], corpus / "out"))
    assert tree(corpus / "out") == expected


def test_no_result_lands_on_an_input_or_on_another_result(job, corpus, tree, tmp_path):
    (corpus / corpus.name / "권0").mkdir(parents=True)
    (corpus / corpus.name / "권0/0.txt").write_bytes("王曰可也".encode())
    before = tree(corpus)
    for inputs, output, message in [
        ([corpus], corpus, "is an input"),
        ([corpus], corpus / "권0", "the files in it are inputs"),
        ([corpus / "권0/0.txt"], corpus / "권0", "is an input"),
        ([corpus / "권0", corpus / corpus.name / "권0"], tmp_path / "out", "would both be written"),
    ]:
        with pytest.raises(SeogoError, match=message):
            next(revise_corpus(Task(job()), inputs, output))
    errors = [str(outcome.error) for outcome in revise_corpus(Task(job()), [corpus], tmp_path) if outcome.error]
    assert ["is an input" in error for error in errors] == [True]
    assert tree(corpus) == before


def test_a_file_named_twice_is_edited_once_in_place(job, corpus, tree):
    expected = marked(tree(corpus))
    list(revise_corpus(Task(job()), [corpus, corpus / "권0/0.txt", corpus], None))
    assert tree(corpus) == expected


@pytest.mark.cluster
def test_a_dask_cluster_finishes_when_a_worker_is_killed_half_way(job, corpus, tree, tmp_path):
    from distributed import LocalCluster

    (corpus / "권1" / "5fatal.txt").write_bytes("子曰死生有命".encode())
    grave, output = tmp_path / "grave", tmp_path / "out"
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        outcomes = list(revise_corpus(Task(job(grave=str(grave))), [corpus], output, cluster.scheduler_address))
    assert grave.exists()
    assert not any(outcome.error for outcome in outcomes)
    assert tree(output) == marked(tree(corpus))
