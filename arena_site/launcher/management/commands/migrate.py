from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.core.management.commands import migrate

from arena_site.common.commands import pending_migrations
from arena_site.launcher.backups import upgrading
from arena_site.launcher.backups.copying import BackupError
from arena_site.launcher.backups.history import is_empty


class Command(migrate.Command):
    help = "Takes a backup, and then brings the database up to date."

    def handle(self, *args: Any, **options: Any) -> None:
        is_only_asking = options["plan"] or options["check_unapplied"]
        if not is_only_asking and (pending := pending_migrations()):
            self._prepare(pending)
        super().handle(*args, **options)

    def _prepare(self, pending: list[str]) -> None:
        leftovers = upgrading.leftover_tables()
        if settings.ARENA_BACKUPS and not is_empty():
            try:
                path = upgrading.back_up_before_migrating(pending, leftovers)
            except BackupError as error:
                raise CommandError(
                    f"The database was not upgraded, since no backup could be made first. {error}\n"
                    "Mend that, or take a backup of your own and set ARENA_BACKUPS=0."
                ) from None
            self.stdout.write(f"Backed up to {path}, before upgrading the database.")
        if leftovers:
            upgrading.drop_tables(leftovers)
            self.stdout.write(f"Dropped the tables that an older release's restore left behind: {', '.join(leftovers)}")
