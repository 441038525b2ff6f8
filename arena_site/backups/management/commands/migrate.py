from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.core.management.commands import migrate

from arena_site.backups import before_migrating
from arena_site.backups.arena_identity import is_empty
from arena_site.backups.dump_and_restore import BackupError
from arena_site.common.commands import pending_migrations


class Command(migrate.Command):
    help = "Takes a backup, and then brings the database up to date."

    def handle(self, *args: Any, **options: Any) -> None:
        is_only_asking = options["plan"] or options["check_unapplied"]
        if not is_only_asking and (pending := pending_migrations()):
            if settings.ARENA_BACKUPS and not is_empty():
                self._back_up(pending)
            if dropped := before_migrating.drop_leftover_tables():
                self.stdout.write(
                    f"Dropped the tables that an older release's restore left behind: {', '.join(dropped)}"
                )
        super().handle(*args, **options)

    def _back_up(self, pending: list[str]) -> None:
        if path := before_migrating.backup_of_an_unfinished_upgrade(pending):
            self.stdout.write(f"Going on with an upgrade that was cut short. The backup from before it is {path}.")
            return
        try:
            path = before_migrating.back_up_before_migrating(pending)
        except BackupError as error:
            raise CommandError(
                f"The database was not upgraded, since no backup could be made first. {error}\n"
                "Mend that, or take a backup of your own and set ARENA_BACKUPS=0."
            ) from None
        self.stdout.write(f"Backed up to {path}, before upgrading the database.")
