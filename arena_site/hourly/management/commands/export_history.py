import json
from collections.abc import Iterator
from typing import Any

from arena_site.common.commands import FOR_READING, DatabaseCommand
from arena_site.common.database import snapshot
from arena_site.hourly.history import history_records


class Command(DatabaseCommand):
    requires_system_checks = FOR_READING
    help = "Writes every gladiator that ever entered, then every finished hour, as JSON Lines."

    def handle(self, *args: Any, **options: Any) -> None:
        self.require_migrated()
        with snapshot():
            for record in self.records(options):
                self.stdout.write(json.dumps(record))

    def records(self, options: dict[str, Any]) -> Iterator[dict[str, Any]]:
        return history_records()
