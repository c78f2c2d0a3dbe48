"""Copy the tutorial's transcripts into a new directory."""

import os
import shutil
from argparse import ArgumentParser, Namespace
from pathlib import Path

from givenness.errors import GivennessError
from givenness.files import RESOURCE_DIRECTORY, walk_directory
from givenness.terminal import print_message


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("directory", type=Path, metavar="DIR", help="it must not exist yet")


def run_command(options: Namespace) -> int:
    if os.path.lexists(options.directory):
        raise GivennessError(f"{options.directory} already exists; name a new directory")
    source_directory = RESOURCE_DIRECTORY / "tutorial"
    # Not `copytree`, which would copy the permissions of a read-only installation.
    for source in walk_directory(source_directory):
        target = options.directory / source.relative_to(source_directory)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
    print_message(f"wrote the tutorial's transcripts and metadata to {options.directory}")
    return 0
