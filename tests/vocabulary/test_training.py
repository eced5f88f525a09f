import numpy as np
import pytest

import seogo
from seogo.api.vocabulary import backtest_vocabulary, look_up_word
from seogo.training.run import Run
from seogo.training.vocabulary import recipe
from seogo.vocabulary import paper


def test_a_model_grown_in_two_steps_forecasts_as_its_exams_do(folder, tmp_path):
    files = sorted(folder.iterdir())
    recipe.train(files[:2], Run(tmp_path / "model"), "default", 1)
    recipe.train(files[2:], Run(tmp_path / "model", start_from=tmp_path / "model"), "default", 1)
    stored, read = look_up_word("comet", model=tmp_path / "model"), look_up_word("comet", exams=folder)
    assert (stored.word.probability, stored.uses, stored.companions) == (
        read.word.probability,
        read.uses,
        read.companions,
    )
    assert stored.word.example is None


@pytest.mark.train
def test_numpy_runs_the_network_as_torch_does():
    import torch

    from seogo.training.vocabulary.paper import Network

    torch.manual_seed(0)
    network, windows = Network(5).eval(), torch.rand(20, 5) * 4
    weights = {f"5.{name}": value.numpy() for name, value in network.state_dict().items()}
    expected = network(windows).detach().numpy()
    assert expected.std() > 1e-4
    np.testing.assert_allclose(paper.run_network(weights, windows.numpy()), expected, atol=1e-6)


@pytest.mark.train
def test_the_papers_method_forecasts_and_is_tried_only_on_exams_it_had_not_seen(folder, tmp_path):
    recipe.train([folder], Run(tmp_path / "lstm"), "paper", 10)
    forecast = seogo.forecast_vocabulary(model=tmp_path / "lstm", top=4)
    assert {word.word for word in forecast.words} == {"telescope", "reveal", "distant", "comet"}
    assert "AI scores" in str(forecast.summary)
    scores = backtest_vocabulary(model=tmp_path / "lstm").scores
    assert [score.exam for score in scores if score.name == "paper (LSTM)"] == ["2024-05_final"]
