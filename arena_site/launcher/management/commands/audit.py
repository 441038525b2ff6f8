from itertools import chain
from typing import Any

from django.core.management.base import CommandError

from arena_site.common.commands import FOR_READING, DatabaseCommand
from arena_site.common.database import snapshot
from arena_site.contests.audit import contest_differences
from arena_site.fight_night.audit import pick_differences
from arena_site.gauntlet.audit import gauntlet_differences
from arena_site.hourly.audit import differences
from combat.models import Battle, Hour


class Command(DatabaseCommand):
    requires_system_checks = FOR_READING
    help = "Replays all history through the rules, and names any stored value that differs."

    def handle(self, *args: Any, **options: Any) -> None:
        self.require_migrated()
        found = 0
        with snapshot():
            for difference in chain(differences(), pick_differences(), gauntlet_differences(), contest_differences()):
                self.stdout.write(difference)
                found += 1
            if found:
                raise CommandError(f"The audit found {found} difference{'s' if found > 1 else ''}.")
            self.stdout.write(f"The audit is clean: {Hour.objects.count()} hours, {Battle.objects.count()} battles.")
