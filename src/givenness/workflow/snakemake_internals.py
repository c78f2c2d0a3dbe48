"""The only module that depends on Snakemake's internals.

Snakemake records provenance in `.snakemake/`, and treats an output without a record as up to date.
It has no plugin interface for that storage, so `install` substitutes a subclass that uses stamps,
and turns the comparison of mtimes off.
"""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, override

import snakemake.api  # It must precede snakemake.workflow, with which it forms a cycle.
import snakemake.workflow
from snakemake.jobs import Job
from snakemake.logging import logger
from snakemake.persistence import NO_PARAMS_CHANGE, ParamsChange
from snakemake.persistence.file import FilePersistence
from snakemake.settings.types import DeploymentMethod

from givenness.errors import GivennessError
from givenness.workflow.environments import CondaEnvironment
from givenness.workflow.launcher import check_extra_installed, restore_downloads, start_run
from givenness.workflow.plan import exit_on_error
from givenness.workflow.stamps import (
    Stamp,
    describe_recipe,
    get_stamp_path,
    have_files_changed,
    record_files,
)

TERMINAL_HANDLER_NAME = "DefaultStreamHandler"
JOB_DETAIL_EVENTS = ("job_info", "group_info", "job_started")


class StampPersistence(FilePersistence):
    """Decides staleness by stamps, and replaces the lock with one that a killed run releases."""

    def __init__(self, **options: Any) -> None:
        # `lock` also prepares the run, so `--nolock` must not skip it.
        super().__init__(**options | {"nolock": False})
        self.started_recipes: dict[Path, dict[str, str]] = {}

    @override
    @contextmanager
    def lock(self) -> Iterator[None]:
        jobs, workflow = list(self.dag.needrun_jobs()), self.dag.workflow
        with ExitStack() as stack:
            if jobs:
                with exit_on_error():
                    if not uses_conda(workflow):
                        _check_extras(jobs)
                    outputs = {str(path) for job in jobs for path in job.output}
                    stack.enter_context(start_run(outputs, workflow.local_exec))
                    restore_downloads({str(path) for job in jobs for path in job.input} - outputs)
                _hide_job_details()
            yield

    @override
    def started(self, job: Any, external_jobid: str | None = None) -> None:
        super().started(job, external_jobid)
        if job.output:
            stamp_path = get_stamp_path(job.output[0])
            stamp_path.unlink(missing_ok=True)
            self.started_recipes[stamp_path] = _describe_job(job)

    @override
    async def finished(self, job: Any) -> None:
        await super().finished(job)
        if not job.output or not all(Path(path).exists() for path in [*job.input, *job.output]):
            return
        stamp_path, recipe = get_stamp_path(job.output[0]), _describe_job(job)
        # If the code or a file changed while the job ran, it is unknown which version it used.
        if self.started_recipes.get(stamp_path, recipe) == recipe:
            Stamp(recipe, record_files(job.input), record_files(job.output)).write(stamp_path)

    @override
    def has_metadata(self, job: Any) -> bool:
        return True  # Otherwise Snakemake would not call the two methods below.

    @override
    def params_changed(self, job: Any, file: Any = None) -> ParamsChange:
        if not job.output:
            return NO_PARAMS_CHANGE
        stamp = _read_stamp(job)
        if stamp is None or have_files_changed(stamp.outputs, job.output):
            return ParamsChange({"no stamp matches the outputs"}, set(), set(job.output))
        old, new = (
            {f"{name}={value}" for name, value in recipe.items()}
            for recipe in (stamp.recipe, _describe_job(job))
        )
        return ParamsChange(old - new, new - old, set(job.output) if old != new else set())

    @override
    def input_changed(self, job: Any, file: Any = None) -> Any:
        stamp = _read_stamp(job)
        is_changed = stamp is not None and have_files_changed(stamp.inputs, job.input)
        return is_changed if file is not None else iter(job.output if is_changed else [])


def install(workflow: Any) -> None:
    """Make `workflow` use `StampPersistence`. Only the launcher writes stamps, never a node."""
    if workflow.is_main_process:
        overrides = [
            name for name, value in vars(StampPersistence).items() if hasattr(value, "__override__")
        ]
        _require_attributes(FilePersistence, overrides)
        _require_attributes(snakemake.workflow, ["FilePersistence"])
        _require_attributes(Job, ["output_mintime"])
        if workflow.workflow_settings.persistence_backend.name != "FILE":
            raise GivennessError("--persistence-backend must be 'file'; results/ holds the stamps")
        snakemake.workflow.FilePersistence = StampPersistence
        Job.output_mintime = property(_ignore_mtime)


def uses_conda(workflow: Any) -> bool:
    return DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method


async def _ignore_mtime(job: Any) -> None:
    """Stamps compare contents. Snakemake's test of mtimes would rerun jobs in a copied study."""


def _require_attributes(owner: Any, names: list[str]) -> None:
    if missing := [name for name in names if not hasattr(owner, name)]:
        raise GivennessError(
            f"Snakemake {snakemake.__version__} has no {owner.__name__}.{missing[0]}; "
            "install the version that givenness requires"
        )


def _read_stamp(job: Any) -> Stamp | None:
    return Stamp.read(get_stamp_path(job.output[0])) if job.output else None


def _describe_job(job: Any) -> dict[str, str]:
    rule = job.rule
    script = rule.script and Path(rule.basedir.get_path_or_uri(secret_free=True), rule.script)
    with exit_on_error():
        return describe_recipe(script, dict(job.params.items()))


def _check_extras(jobs: list[Any]) -> None:
    for rule in dict.fromkeys(job.rule for job in jobs):
        if isinstance(rule.conda_env, CondaEnvironment) and rule.conda_env.extra:
            check_extra_installed(rule.conda_env.extra, rule.name)


def _hide_job_details() -> None:
    """Leave each job's details to the log file. `--quiet rules` would hide its errors too."""
    for handler in logger.handlers:
        if handler.name == TERMINAL_HANDLER_NAME:
            handler.addFilter(_is_progress_record)


def _is_progress_record(record: logging.LogRecord) -> bool:
    return getattr(record, "event", None) not in JOB_DETAIL_EVENTS
