"""The `givenness` command. Only the chosen subcommand is imported, to keep start-up short."""

import argparse
import os
import signal
import sys
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType
from typing import NoReturn

from givenness import commands
from givenness.errors import GivennessError
from givenness.terminal import print_message


def main(argv: list[str] | None = None) -> int:
    """Run the subcommand that `argv` names, and return the exit status."""
    arguments = sys.argv[1:] if argv is None else argv
    try:
        options = _parse_arguments(arguments)
        return _load_command(options.command).run_command(options)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # For the flush at exit.
        return 0
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except GivennessError as error:
        print_message(error)
    except OSError as error:
        print_message(f"{error.filename}: {error.strerror}" if error.filename else error)
    return 1


def _parse_arguments(arguments: list[str]) -> argparse.Namespace:
    names = [module.name for module in iter_modules(commands.__path__) if module.name[0] != "_"]
    if arguments and arguments[0] in names:
        names = arguments[:1]
        if not hasattr(_load_command(arguments[0]), "add_arguments"):
            return argparse.Namespace(command=arguments[0], arguments=arguments[1:])
    parser = argparse.ArgumentParser(
        prog="givenness", description="Says whether each noun phrase is old, inferable or new."
    )
    parser.add_argument("--version", action=_VersionAction, nargs=0, help="show the version")
    subparsers = parser.add_subparsers(dest="command", required=True)
    for name in names:
        command = _load_command(name)
        summary = (command.__doc__ or "").partition("\n")[0]
        subparser = subparsers.add_parser(name, help=summary, description=command.__doc__)
        if hasattr(command, "add_arguments"):
            command.add_arguments(subparser)
    return parser.parse_args(arguments)


def _load_command(name: str) -> ModuleType:
    return import_module(f"{commands.__name__}.{name}")


class _VersionAction(argparse.Action):
    """Looks the version up only on request, because importlib.metadata is slow to import."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> NoReturn:
        from importlib.metadata import version

        print("givenness", version("givenness"))
        parser.exit()
