"""Finds every string that is marked for translation: in Python, in templates and in lessons."""

import ast
import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from django.utils.translation import templatize

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = "arena_site", "gladiators", "combat", "titles"
TEMPLATES = sorted(path for path in (ROOT / "templates").rglob("*") if path.is_file())
LESSON_TEXTS = "title", "problem", "hint", "idea"

_GETTEXT = r"(?:_|n?p?gettext(?:_lazy|_noop)?)"
_LITERAL = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
_CALL_IN_A_TEMPLATE = re.compile(rf"\b{_GETTEXT}\({_LITERAL}(?:, {_LITERAL})*(?:, count)?\)")
_NOTE = re.compile(r"# Translators: (.*)")


class Message(NamedTuple):
    singular: str
    plural: str | None = None
    context: str | None = None


class Source(NamedTuple):
    """The first file that has a message, and any note to translators that stands before it there."""

    path: Path
    note: str = ""


@cache
def marked_messages() -> dict[Message, Source]:
    """They are in the order of their files, and of their lines within each."""
    found: dict[Message, Source] = {}
    for path, source in _sources():
        for message, note in _messages_in(source):
            if message not in found or (note and not found[message].note):
                found[message] = Source(path.relative_to(ROOT), note)
    return found


def _sources() -> Iterator[tuple[Path, str]]:
    """Yields each file with Python that has its calls of gettext."""
    for path in (path for package in PACKAGES for path in sorted((ROOT / package).rglob("*.py"))):
        yield path, path.read_text("utf-8")
    for path in TEMPLATES:
        pattern = f"{_CALL_IN_A_TEMPLATE.pattern}|# Translators: .*"
        yield path, "\n".join(re.findall(pattern, templatize(path.read_text("utf-8"))))
    for path in sorted((ROOT / "arena_site/lessons/data").glob("*.toml")):
        lesson = tomllib.loads(path.read_text("utf-8"))
        texts = [lesson[key] for key in LESSON_TEXTS] + [boss["motto"] for boss in lesson["bosses"]]
        yield path, "\n".join(f"_({text!r})" for text in texts)


def _messages_in(source: str) -> Iterator[tuple[Message, str]]:
    notes = [(number, found[1]) for number, line in enumerate(source.splitlines(), 1) if (found := _NOTE.search(line))]
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda each: (each.lineno, each.col_offset)):
        if message := _message_of(call):
            yield message, notes.pop(0)[1] if notes and notes[0][0] < call.lineno else ""


def _message_of(call: ast.Call) -> Message | None:
    if not (isinstance(call.func, ast.Name) and re.fullmatch(_GETTEXT, call.func.id)):
        return None
    has_context, has_plural = "pget" in call.func.id, call.func.id.startswith("n")
    arguments = call.args[: 1 + has_context + has_plural]
    texts = [each.value for each in arguments if isinstance(each, ast.Constant) and isinstance(each.value, str)]
    if len(texts) != len(arguments):
        return None
    return Message(texts[has_context], texts[-1] if has_plural else None, texts[0] if has_context else None)
