import subprocess
import sys

import pytest


@pytest.mark.browser
def test_no_request_gets_a_server_error(url, tmp_path):
    options = "--checks not_a_server_error,response_schema_conformance --phases examples,coverage,fuzzing"
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{url}/openapi.json", *options.split()]
    done = subprocess.run(
        [*command, "--max-examples", "15", "--seed", "1"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "passed" in done.stdout
