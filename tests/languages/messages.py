"""Finds every string that is marked for translation: in Python, in templates and in lessons."""

import ast
import re
import tomllib
from functools import cache
from typing import NamedTuple

from django.utils.translation import templatize

from tests.services.harness import ROOT

PACKAGES = "arena_site", "gladiators", "combat", "titles"
TEMPLATES = sorted(path for path in (ROOT / "templates").rglob("*") if path.is_file())
LESSON_TEXTS = "title", "problem", "hint", "idea"

_GETTEXT = r"(?:_|n?p?gettext(?:_lazy|_noop)?)"
_LITERAL = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
_CALL_IN_A_TEMPLATE = re.compile(rf"\b{_GETTEXT}\({_LITERAL}(?:, {_LITERAL})*(?:, count)?\)")


class Message(NamedTuple):
    singular: str
    plural: str | None = None
    context: str | None = None


@cache
def marked_messages():
    """Maps each message to a file that it is in."""
    found = {}
    for path in (path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        found |= dict.fromkeys(_messages_in(path.read_text()), path)
    for path in TEMPLATES:
        calls = _CALL_IN_A_TEMPLATE.findall(templatize(path.read_text()))
        found |= dict.fromkeys(_messages_in("\n".join(calls)), path)
    for path in (ROOT / "arena_site/lessons/data").glob("*.toml"):
        lesson = tomllib.loads(path.read_text())
        texts = [lesson[key] for key in LESSON_TEXTS] + [boss["motto"] for boss in lesson["bosses"]]
        found |= dict.fromkeys(map(Message, texts), path)
    return found


def _messages_in(source):
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Name) and re.fullmatch(_GETTEXT, call.func.id):
            has_context, has_plural = "pget" in call.func.id, call.func.id.startswith("n")
            arguments = call.args[: 1 + has_context + has_plural]
            if all(isinstance(each, ast.Constant) for each in arguments):
                texts = [each.value for each in arguments]
                context = texts.pop(0) if has_context else None
                yield Message(*texts, context=context)
