from types import SimpleNamespace

import pytest

import seogo
from seogo.training.run import Run


def test_unknown_blocks_are_refused(tmp_path):
    with pytest.raises(seogo.SeogoError, match="letters C, R and A"):
        Run(tmp_path, blocks="LSTM")


@pytest.mark.train
def test_a_resumed_run_ends_with_the_weights_of_an_unbroken_one(tmp_path, monkeypatch):
    import torch

    from seogo.training import loop

    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)
    lessons = SimpleNamespace(fingerprint="", epoch=lambda rng: [0], loss=lambda network, *_: network.weight.sum())

    def interrupt(done, note):
        if note.startswith("batch 10,"):
            raise KeyboardInterrupt

    def weight(run):
        network = torch.nn.Embedding.from_pretrained(torch.zeros(1, 1), freeze=False)
        loop.fit(network, lessons, lambda n: loop.Plan([torch.optim.SGD(n.parameters(), lr=1)]), run)
        return network.weight.item()

    with pytest.raises(KeyboardInterrupt):
        weight(Run(tmp_path / "broken", progress=interrupt))
    assert weight(Run(tmp_path / "broken")) == weight(Run(tmp_path / "whole"))


@pytest.mark.train
def test_added_blocks_change_no_answer_and_none_can_be_dropped():
    import torch

    from seogo.training.encoder import Encoder, Shape

    encoder = Encoder(Shape(10, 4, "CRC", width=8, recurrent=4, bigram_rows=7)).eval()
    for parameter in encoder.parameters():
        torch.nn.init.normal_(parameter)
    inputs = torch.randint(9, (2, 6)), torch.randint(4, (2, 6, 1))
    before = encoder(*inputs)
    encoder.grow("ACCRRAC")
    assert torch.allclose(encoder(*inputs), before)
    Encoder(encoder.shape).load_state_dict(encoder.state_dict())
    with pytest.raises(seogo.SeogoError, match="ACCRRAC"):
        encoder.grow("CRAC")


@pytest.mark.train
@pytest.mark.parametrize(("best", "going_on", "kept"), [(1.0, True, 1.0), (0.5, True, 0.6), (0.5, False, 1.0)])
def test_held_out_text_chooses_how_much_of_a_run_to_keep_and_how_sure_to_be(best, going_on, kept):
    import numpy as np
    import torch

    from seogo.text.windows import cut
    from seogo.training.calibration import calibrate

    network = torch.nn.ParameterDict({"body": torch.ones(()), "head": torch.ones(())})
    inherited = [torch.zeros(()), torch.ones(())] if going_on else None

    def judge():
        return lambda scale: abs(network.body.item() - best) + abs(scale - 0.7)

    calibrate(network, [network.head], inherited, cut(np.array([0, 2000]), 100, 0), judge)
    assert (network.body.item(), network.head.item()) == pytest.approx((kept, 0.7))


@pytest.mark.train
def test_pairs_that_training_never_meets_fade_but_hardly_in_a_short_run_from_a_model(tmp_path):
    import torch

    from seogo.training.encoder import Encoder, Shape
    from seogo.training.encoder_plan import encoder_plan

    def kept(run):
        network = torch.nn.ModuleDict({"encoder": Encoder(Shape(10, 4, "C", width=8, bigram_rows=7))})
        table = network.encoder.bigrams.weight
        before, plan = table.detach().norm(), encoder_plan(network, run, 1000)
        for optimizer in plan.optimizers * 500:
            optimizer.step()
        return table.detach().norm() / before

    assert kept(Run(tmp_path)) < 0.8
    assert kept(Run(tmp_path, start_from=tmp_path)) > 0.97


@pytest.mark.train
def test_a_stage_with_more_text_holds_out_nothing_that_an_earlier_one_learnt_from():
    import numpy as np

    from seogo.text.windows import cut
    from seogo.training.calibration import hold_out

    def held(codes):
        return set(hold_out(cut(np.arange(0, len(codes), 100), 320, 32), codes)[1].start.tolist())

    codes = np.random.default_rng(0).integers(0x4E00, 0x9FFF, 4_300_000, dtype=np.uint32)
    earlier, later = held(codes[:3_000_001]), held(codes)
    assert 2300 < len(later) < 2700
    assert {start for start in later if start < 3_000_000} < earlier
