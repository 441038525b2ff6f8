from collections.abc import Iterator

from arena_site.contests.audit import contest_differences
from arena_site.hourly.management.commands import audit


class Command(audit.Command):
    def differences(self) -> Iterator[str]:
        yield from super().differences()
        yield from contest_differences()
