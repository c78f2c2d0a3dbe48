import subprocess
import sys

PREAMBLE = """
import sys, types
from givenness.errors import InputError
from givenness.workflow.job import start_job
start_job(types.SimpleNamespace(log=["job.log"]))
"""


def run_job(directory, code):
    command = [sys.executable, "-c", PREAMBLE + code]
    return subprocess.run(command, cwd=directory, capture_output=True, text=True)


def test_input_error_is_logged_without_traceback(tmp_path):
    job = run_job(tmp_path, "raise InputError('a.txt', 2, 'invalid')")
    assert job.returncode == 1
    assert job.stderr == (tmp_path / "job.log").read_text() == "givenness: a.txt:2: invalid\n"


def test_unexpected_error_is_logged_with_traceback(tmp_path):
    assert run_job(tmp_path, "1 / 0").returncode == 1
    assert (tmp_path / "job.log").read_text().startswith("Traceback")
