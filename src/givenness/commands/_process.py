"""Process settings for the commands that analyse a table in memory."""

import gc
import os


def configure_process() -> None:
    """Reduce the overhead of the garbage collector and of BLAS. Call it before importing NumPy."""
    # Imports and rows are long-lived objects, which the collector would traverse repeatedly.
    gc.set_threshold(2_000_000)
    # The matrices are small, and idle BLAS threads busy-wait.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
