from typing import Any

from django.utils import timezone

from arena_site.common.clock import format_utc
from arena_site.common.commands import DatabaseCommand
from arena_site.hourly.models import Arena


class Command(DatabaseCommand):
    help = "Ends a pause, and vouches for the clock, so that hours run again after a long shutdown."

    def handle(self, *args: Any, **options: Any) -> None:
        self.require_migrated()
        Arena.resume()
        self.stdout.write(f"The arena goes on from {format_utc(timezone.now())}.")
