"""The list of the backups that the arena has made by itself. No other file is ever deleted."""

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from django.conf import settings


@dataclass(frozen=True, slots=True)
class Made:
    name: str
    occasion: str
    """What the backup was made for: a day, or the names of the migrations that were pending."""
    is_daily: bool

    @property
    def path(self) -> Path:
        return settings.ARENA_BACKUP_DIR / self.name


def location() -> Path:
    return settings.ARENA_DATA_DIR / "backups-made.json"


def read() -> list[Made]:
    """Lists the backups in the order that they were made. If the list is lost, its backups are left alone."""
    with suppress(FileNotFoundError, ValueError, TypeError):
        return [Made(**each) for each in json.loads(location().read_text())]
    return []


def is_damaged() -> bool:
    return not read() and location().exists() and location().read_bytes().strip() != b"[]"


def write(made: list[Made]) -> None:
    draft = location().with_suffix(".new")
    with draft.open("w") as file:
        json.dump(list(map(asdict, made)), file, indent=2)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(location())
