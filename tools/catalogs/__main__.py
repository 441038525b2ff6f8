"""Brings each language's catalog up to date with the marked strings, compiles it, and says how complete it is."""

import sys
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from pathlib import Path

from babel.messages.pofile import PoFileError
from django.conf.locale import LANG_INFO
from django.utils.translation import to_language, to_locale

from tools.catalogs.extraction import ROOT
from tools.catalogs.files import CatalogFile, catalogs_in, new_catalog

LOCALES = ROOT / "arena_site/languages/locale"


def main(arguments: Sequence[str], folder: Path = LOCALES) -> None:
    parser = ArgumentParser("bin/update-catalogs", description=__doc__)
    choices = parser.add_mutually_exclusive_group()
    choices.add_argument("--add", metavar="LANGUAGE", type=to_language, help="begin a catalog, such as de or pt-br")
    choices.add_argument("--check", action="store_true", help="change nothing, and fail if a catalog is stale")
    options = parser.parse_args(arguments)
    if options.add:
        _add(folder, options.add)
    if problems := [problem for file in catalogs_in(folder) for problem in _update(file, only_checks=options.check)]:
        sys.exit("\n".join(problems))


def _add(folder: Path, language: str) -> None:
    if "name_local" not in LANG_INFO.get(language, {}):
        sys.exit(f"Django knows no language with the code {language!r}.")
    if language == "en" or (folder / to_locale(language)).exists():
        sys.exit(f"The game already has {language!r}.")
    new_catalog(folder, to_locale(language))


def _update(file: CatalogFile, only_checks: bool) -> Iterator[str]:
    """Yields what is wrong with the catalog."""
    try:
        catalog = file.updated()
    except PoFileError as error:
        yield f"{file.locale}: the catalog cannot be read. {error}"
        return
    except UnicodeDecodeError:
        yield f"{file.locale}: the catalog is not in UTF-8. Save it again in that encoding."
        return
    if not only_checks:
        file.write(catalog)
    done, total = file.coverage()
    print(f"{file.locale}: {done} of {total} strings are translated ({done * 100 // total}%).")
    if file.is_stale():
        yield f"{file.locale}: the catalog is stale. Run bin/update-catalogs."
    yield from file.faults()


if __name__ == "__main__":
    main(sys.argv[1:])
