"""The HTTP API, the workbench's page, and the store of reviewed work."""

import os

PORT = 8470


def share_cores() -> None:
    """Call this before NumPy loads. Requests run side by side, and BLAS threads that wait for each other stall all."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
