"""Write a commented config.yaml for the experiments."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from givenness.errors import GivennessError
from givenness.files import WORKFLOW_DIRECTORY, read_text
from givenness.terminal import print_message


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("directory", type=Path, nargs="?", default=Path(), metavar="DIR")


def run_command(options: Namespace) -> int:
    config_path = options.directory / "config.yaml"
    content = read_text(WORKFLOW_DIRECTORY / "config.yaml")
    if os.path.lexists(config_path):
        raise GivennessError(f"{config_path} already exists; move it, or name another directory")
    options.directory.mkdir(parents=True, exist_ok=True)
    with config_path.open("x", encoding="utf-8") as file:
        file.write(content)
    print_message(f"wrote {config_path}; edit it, then use `givenness run` in that directory")
    return 0
