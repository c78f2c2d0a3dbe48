"""Runs Snakemake in a directory that a test may edit."""

import compileall
import multiprocessing
import os
import re
import shutil
import tempfile
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from forked_jobs import PRELOADED_MODULES, fork_script_jobs

REPOSITORY = Path(__file__).parents[2]
WORKFLOW_PATHS = ("envs", "profiles", "resources", "rules", "src", "workflow_scripts")

# Importing Snakemake takes most of a dry run's time, so runs are forked from one process.
CONTEXT = multiprocessing.get_context("forkserver")
CONTEXT.set_forkserver_preload(["snakemake.cli", "snakemake.api", "pandas", *PRELOADED_MODULES])


@dataclass
class RunResult:
    status: int
    output: str


class WorkflowSandbox:
    """With `fork_jobs`, script jobs are forked instead of starting a new interpreter."""

    def __init__(self, directory, fork_jobs=False):
        self.directory, self.fork_jobs = directory, fork_jobs

    @classmethod
    def copy_repository(cls, directory, fork_jobs=False):
        for name in WORKFLOW_PATHS:
            shutil.copytree(REPOSITORY / name, directory / name)
        compileall.compile_dir(directory / "src", quiet=1)  # Otherwise each job might compile it.
        for name in ("Snakefile", "config.yaml", "pyproject.toml"):
            shutil.copy(REPOSITORY / name, directory)
        return cls(directory, fork_jobs)

    def start(self, *arguments, log_path=os.devnull):
        arguments = ["--cores=1", *map(str, arguments)]
        process = CONTEXT.Process(
            target=_run_snakemake,
            args=(self.directory, arguments, dict(os.environ), log_path, self.fork_jobs),
        )
        process.start()
        return process

    def try_run(self, *arguments):
        with tempfile.NamedTemporaryFile("r") as log:
            process = self.start(*arguments, log_path=log.name)
            process.join()
            return RunResult(process.exitcode, log.read())

    def run(self, *arguments):
        result = self.try_run(*arguments)
        assert result.status == 0, result.output
        return result.output

    def plan_jobs(self, *arguments):
        """Return the number of jobs that would run, by rule."""
        rows = re.findall(r"^(\w+) +(\d+)$", self.run("--dry-run", *arguments), re.MULTILINE)
        return {rule: int(count) for rule, count in rows if rule not in ("all", "total")}

    @contextmanager
    def edit_files(self, *edits):
        """Apply each (path, old, new) edit for the duration of the block."""
        originals = {name: (self.directory / name).read_text() for name, _, _ in edits}
        try:
            for name, old, new in edits:
                text = (self.directory / name).read_text()
                assert old in text
                (self.directory / name).write_text(text.replace(old, new, 1))
            yield
        finally:
            for name, text in originals.items():
                (self.directory / name).write_text(text)


def _run_snakemake(directory, arguments, environment, log_path, fork_jobs):
    import snakemake.cli

    os.chdir(directory)
    os.environ.clear()
    os.environ.update(environment)
    descriptor = os.open(log_path, os.O_WRONLY | os.O_APPEND)
    for stream in (1, 2):
        os.dup2(descriptor, stream)
    with fork_script_jobs() if fork_jobs else nullcontext():
        snakemake.cli.main(arguments)
