"""Reads, updates and compiles a language's catalog. It uses Babel, so GNU gettext is never needed."""

from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.catalog import Message as Entry
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from tools.catalogs.checks import faults_in
from tools.catalogs.extraction import marked_messages

_LINE_LENGTH = 120


@dataclass(frozen=True, slots=True)
class CatalogFile:
    path: Path
    """This is the `.po` file, which people edit. Django reads the `.mo` beside it."""

    @property
    def locale(self) -> str:
        return self.path.parent.parent.name

    def read(self) -> Catalog:
        with self.path.open(encoding="utf-8-sig") as file:
            return read_po(file, self.locale, abort_invalid=True)

    def updated(self) -> Catalog:
        """Returns it with just the messages that are marked now. One whose English has changed is untranslated."""
        catalog = self.read()
        translated = {_key(entry): entry for entry in _entries(catalog)}
        for entry in translated.values():
            catalog.delete(entry.id, entry.context)
        catalog.obsolete.clear()
        for (singular, plural, context), source in marked_messages().items():
            where, notes = [(source.path.as_posix(), 0)], [source.note] if source.note else []
            entry = Entry((singular, plural) if plural else singular, "", where, auto_comments=notes, context=context)
            if old := translated.get(_key(entry)):
                entry.string, entry.user_comments, entry.flags = old.string, old.user_comments, old.flags
            catalog[entry.id] = entry
        return catalog

    def write(self, catalog: Catalog) -> None:
        source = BytesIO()
        write_po(source, catalog, width=_LINE_LENGTH, include_lineno=False)
        self.path.write_bytes(source.getvalue())
        self.path.with_suffix(".mo").write_bytes(_compiled(self.read()))

    def is_stale(self) -> bool:
        catalog, compiled = self.read(), self.path.with_suffix(".mo")
        has_every_message = set(map(_key, _entries(catalog))) == set(map(_key, _entries(self.updated())))
        return not (has_every_message and compiled.exists() and compiled.read_bytes() == _compiled(catalog))

    def coverage(self) -> tuple[int, int]:
        """Returns how many of the marked messages are translated, and how many there are."""
        entries = _entries(self.updated())
        return sum(map(_is_translated, entries)), len(entries)

    def faults(self) -> Iterator[str]:
        for entry in filter(_is_translated, _entries(self.read())):
            yield from (f"{self.locale}: {_forms(entry.id)[0]!r}: {fault}." for fault in _faults_of(entry))


def catalogs_in(folder: Path) -> list[CatalogFile]:
    return [CatalogFile(path) for path in sorted(folder.glob("*/LC_MESSAGES/django.po"))]


def new_catalog(folder: Path, locale: str) -> CatalogFile:
    empty = Catalog(locale, header_comment="# List the game's words here first.", project="The Arena", fuzzy=False)
    empty.version = empty.msgid_bugs_address = empty.last_translator = empty.language_team = ""
    empty.revision_date = empty.creation_date
    file = CatalogFile(folder / locale / "LC_MESSAGES/django.po")
    file.path.parent.mkdir(parents=True)
    file.write(empty)
    return file


def _entries(catalog: Catalog) -> list[Entry]:
    return [entry for entry in catalog if entry.id]


def _forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text or ("",))


def _key(entry: Entry) -> tuple[str | None, tuple[str, ...]]:
    return entry.context, _forms(entry.id)


def _is_translated(entry: Entry) -> bool:
    return all(_forms(entry.string)) and not entry.fuzzy


def _faults_of(entry: Entry) -> list[str]:
    return sorted({fault for form in _forms(entry.string) for fault in faults_in(form, _forms(entry.id))})


def _compiled(catalog: Catalog) -> bytes:
    """Leaves out what is untranslated or faulty, so that it is shown in English."""
    for entry in _entries(catalog):
        if not _is_translated(entry) or _faults_of(entry):
            catalog.delete(entry.id, entry.context)
    write_mo(file := BytesIO(), catalog)
    return file.getvalue()
