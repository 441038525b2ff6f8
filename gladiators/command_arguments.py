"""Reads the build files that are named on the command line."""

import sys
from pathlib import Path

from django.core.management.base import CommandError

from gladiators.rules.build import Build
from gladiators.rules.build_file import read_build
from gladiators.rules.pasted_json import LARGEST_FILE
from gladiators.rules.problems import InvalidBuild

BUILD_HELP = "a build file, or - for standard input"


def build_from_path(path: str, *, to_save: bool = False) -> Build:
    try:
        with sys.stdin.buffer if path == "-" else Path(path).open("rb") as file:
            return read_build(file.read(LARGEST_FILE + 1), to_save=to_save)
    except OSError as error:
        raise CommandError(f"{path} cannot be read: {error.strerror}.") from None
    except InvalidBuild as error:
        raise CommandError(f"{path}: {error}") from None
