"""The list of the backups that the arena has made by itself. No other file is ever deleted."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from django.conf import settings


@dataclass(frozen=True, slots=True)
class Made:
    name: str
    occasion: str
    """A day, or a digest of the migrations that were pending."""
    is_daily: bool

    @property
    def path(self) -> Path:
        return settings.ARENA_BACKUP_DIR / self.name


def read() -> list[Made]:
    """Oldest first, whatever the clock said. If the list is lost, its backups are left alone."""
    with suppress(FileNotFoundError, ValueError, TypeError):
        return [Made(**each) for each in json.loads(_path().read_text())]
    return []


def write(made: list[Made]) -> None:
    draft = _path().with_suffix(".new")
    draft.write_text(json.dumps(list(map(asdict, made)), indent=2))
    draft.replace(_path())


def _path() -> Path:
    return settings.ARENA_DATA_DIR / "backups-made.json"
