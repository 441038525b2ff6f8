from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import get_language_info, to_language, to_locale

try:
    from babel.messages.pofile import PoFileError

    from arena_site.languages.catalogs.files import CatalogFile, catalogs_in, new_catalog
except ImportError:
    raise CommandError("This needs a checkout, and the packages in requirements-dev.txt.") from None


class Command(BaseCommand):
    requires_system_checks = []
    help = "Brings each language's catalog up to date with the marked strings, compiles it and says how complete it is."

    def add_arguments(self, parser: CommandParser) -> None:
        choices = parser.add_mutually_exclusive_group()
        choices.add_argument("--add", metavar="LANGUAGE", help="begin a catalog for this language, such as de or pt-br")
        choices.add_argument("--check", action="store_true", help="change nothing, and fail if a catalog is stale")

    def handle(self, *args: Any, **options: Any) -> None:
        folder = Path(settings.LOCALE_PATHS[0])
        if options["add"]:
            _add(folder, to_language(options["add"]))
        problems = []
        for file in catalogs_in(folder):
            try:
                problems += self._update(file, only_checks=options["check"])
            except PoFileError as error:
                problems.append(f"{file.locale}: the catalog cannot be read. {error}")
        if problems:
            raise CommandError("\n".join(problems))

    def _update(self, file: CatalogFile, only_checks: bool) -> list[str]:
        """Returns what is wrong with the catalog."""
        if not only_checks:
            file.write(file.updated())
        done, total = file.coverage()
        self.stdout.write(f"{file.locale}: {done} of {total} strings are translated ({done * 100 // total}%).")
        stale = [f"{file.locale}: the catalog is stale. Run `update_catalogs`."] if file.is_stale() else []
        return [*stale, *file.faults()]


def _add(folder: Path, language: str) -> None:
    try:
        get_language_info(language)
    except KeyError:
        raise CommandError(f"Django knows no language with the code {language!r}.") from None
    if language == "en" or (folder / to_locale(language)).exists():
        raise CommandError(f"The game already has {language!r}.")
    new_catalog(folder, to_locale(language))
