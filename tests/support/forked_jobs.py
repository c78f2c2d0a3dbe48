"""Runs Snakemake's script jobs in forks of a process that has imported the large libraries.

A job on the sample corpus spends most of its time importing them. Each job still has a process of
its own, which imports givenness afresh. Jobs run one at a time.
"""

import multiprocessing
import os
import runpy
import subprocess
import sys
from contextlib import contextmanager
from unittest.mock import patch

PRELOADED_MODULES = [
    "matplotlib.figure",
    "nltk",
    "numba",
    "pyarrow.parquet",
    "sklearn.model_selection",
    "sklearn.svm",
    "spacy",
]
CONTEXT = multiprocessing.get_context("fork")


@contextmanager
def fork_script_jobs():
    """Enter this before Snakemake starts its threads, which would make forking unsafe."""
    from snakemake.benchmark import benchmarked

    connection, server_connection = CONTEXT.Pipe()
    server = CONTEXT.Process(target=_serve_jobs, args=(server_connection, connection))
    server.start()

    def execute_script(script, path, edit=False):
        connection.send((path, dict(os.environ)))
        with benchmarked(connection.recv(), script.bench_record):
            if status := connection.recv():
                raise subprocess.CalledProcessError(status, path)

    try:
        with patch("snakemake.script.PythonScript.execute_script", execute_script):
            yield
    finally:
        connection.send(None)
        server.join()


def _serve_jobs(connection, client_connection):
    client_connection.close()  # So that `recv` fails if the launcher is killed.
    while arguments := connection.recv():
        job = CONTEXT.Process(target=_run_script, args=arguments)
        job.start()
        connection.send(job.pid)
        job.join()
        connection.send(job.exitcode)


def _run_script(path, environment):
    os.environ.update(environment)
    sys.path[:0] = environment["PYTHONPATH"].split(os.pathsep)
    try:
        runpy.run_path(path, run_name="__main__")
    except Exception:
        sys.excepthook(*sys.exc_info())
        sys.exit(1)
