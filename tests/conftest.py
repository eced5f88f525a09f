import os
import subprocess
import sys

import pytest
from hypothesis import settings

from seogo.web import share_cores

share_cores()
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def seogo():
    """Run the real command. It must exit with `status`."""

    def run(*arguments, status=0, stdin=b"", env=None):
        command = [sys.executable, "-m", "seogo", *map(str, arguments)]
        environment = os.environ | {"SEOGO_LANGUAGE": "en"} | (env or {})
        done = subprocess.run(command, input=stdin, capture_output=True, env=environment, check=False)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """The folder of a small BERT with random weights, for the papers' methods."""
    import transformers

    folder = tmp_path_factory.mktemp("encoder")
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *"甲乙丙丁戊【】經濟發展경제발전"]
    sizes = {"hidden_size": 64, "intermediate_size": 64, "num_hidden_layers": 1, "num_attention_heads": 2}
    transformers.set_seed(0)
    transformers.BertModel(transformers.BertConfig(vocab_size=len(tokens), **sizes)).save_pretrained(folder)
    transformers.BertTokenizer(vocab={token: number for number, token in enumerate(tokens)}).save_pretrained(folder)
    return str(folder)
