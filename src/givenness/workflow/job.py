"""The set-up of a job's process. Every workflow script calls `start_job` first."""

import gc
import os
import sys
import threading
import time
import traceback
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import Any

from givenness.errors import GivennessError

# The launcher writes its run id to this file, and passes it to its jobs in the environment.
RUN_ID_PATH = Path("results", ".run_id")
RUN_ID_VARIABLE = "GIVENNESS_RUN_ID"
LAUNCHER_PID_VARIABLE = "GIVENNESS_LAUNCHER_PID"  # Set only if the jobs run on the launcher's host.
POLL_INTERVAL_SECONDS = 0.2
GC_THRESHOLD = 200_000


def start_job(snakemake: Any) -> None:
    """Send errors to the job's log and standard error, and exit when the job's run ends.

    `snakemake` is the object that Snakemake passes to a script.
    """
    log_path = Path(snakemake.log[0])
    if run_id := os.environ.get(RUN_ID_VARIABLE):
        launcher_pid = int(os.environ.get(LAUNCHER_PID_VARIABLE, 0))
        exit_if_orphaned(int(run_id), launcher_pid)
        threading.Thread(target=_watch_run, args=(int(run_id), launcher_pid), daemon=True).start()
    log_path.write_text("")
    sys.excepthook = partial(_report_error, log_path)
    # Jobs build millions of acyclic objects, which the collector would traverse repeatedly.
    gc.set_threshold(GC_THRESHOLD)


def read_run_id() -> int:
    """Return the id of the latest run in the working directory, or 0. Ids increase."""
    try:
        return int(RUN_ID_PATH.read_text())
    except OSError, ValueError:
        return 0


def _watch_run(run_id: int, launcher_pid: int) -> None:
    while True:
        time.sleep(POLL_INTERVAL_SECONDS)
        exit_if_orphaned(run_id, launcher_pid)


def exit_if_orphaned(run_id: int, launcher_pid: int) -> None:
    # `>`, not `!=`: a network file system may still serve the previous run's id.
    if read_run_id() > run_id or (launcher_pid and not _is_running(launcher_pid)):
        os._exit(1)


def _is_running(pid: int) -> bool:
    import psutil

    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def _report_error(
    log_path: Path,
    error_type: type[BaseException],
    error: BaseException,
    trace: TracebackType | None,
) -> None:
    if isinstance(error, GivennessError):
        message = f"givenness: {error}\n"
    else:
        message = "".join(traceback.format_exception(error))
    sys.stderr.write(message)
    with log_path.open("a", encoding="utf-8", errors="backslashreplace") as log:
        log.write(message)
