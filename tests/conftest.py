import os
import subprocess
import sys

import pytest
from hypothesis import settings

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
