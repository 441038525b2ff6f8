"""Reads and writes build files, accepting JSON as people really save and paste it."""

import difflib
import json
import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from gladiators.rules import links, names, pasted_json
from gladiators.rules.build import ATTACK_KEYS, BUILD_KEYS, Build
from gladiators.rules.pasted_json import LARGEST_FILE
from gladiators.rules.problems import InvalidBuild, Problem, quoted
from gladiators.rules.translation import gettext as _
from gladiators.rules.twists import OPEN
from gladiators.rules.validation import validate

_DEEPEST = 3  # The levels are the build, its list of attacks, and an attack.
_SPELLINGS = {"defence": "defense"}
_NEAR_ENOUGH = 0.65
_MOST_ADVISED = 20


class _Pairs(list[tuple[str, object]]):
    """A JSON object as written, since a dict would swallow a repeated key."""


def write_build(build: Build) -> str:
    return json.dumps(build.to_data(), indent=2, ensure_ascii=False) + "\n"


def read_build(content: bytes | str, *, to_save: bool = False) -> Build:
    """With `to_save`, the names are held to today's rules and lose their no-break spaces."""
    text = _text(content)
    fields = read_fields(pasted_json.with_plain_spaces(text) if to_save else text)
    try:
        return validate(fields, to_save=to_save, twist=OPEN)
    except InvalidBuild as error:
        lines = re.split("\r\n?|\n", text)
        raise InvalidBuild(_with_line(problem, fields, lines) for problem in error.problems) from None


def read_fields(content: bytes | str) -> dict[str, object]:
    """The file's values under their proper keys, not yet validated."""
    text = _text(content)
    if not names.visible(text):
        raise InvalidBuild.of_file("empty", _("This is empty. A build is a JSON object with a name and attacks."))
    if token := pasted_json.share_token_in(text):
        return _shared(token)
    if "{" not in text and "://" in text:
        raise InvalidBuild.of_file(
            "not_json", _('This link holds no build to import. Use the one called "Share link".')
        )
    document = _parse(pasted_json.as_json(text))
    if not isinstance(document, _Pairs):
        raise InvalidBuild.of_file("not_an_object", _('A build is one JSON object: {"name": ..., "attacks": [...]}.'))
    problems: list[Problem] = []
    fields = _keyed(document, BUILD_KEYS, problems)
    attacks = fields.get("attacks")
    if type(attacks) is list:
        fields["attacks"] = [
            _keyed(entry, ATTACK_KEYS, problems, index) if isinstance(entry, _Pairs) else entry
            for index, entry in enumerate(attacks)
        ]
    if problems:
        raise InvalidBuild(problems)
    return fields


def too_large_message() -> str:
    return _("This is over %(size)s KB, more than any build needs.") % {"size": LARGEST_FILE // 1024}


def _text(content: bytes | str) -> str:
    raw = content if isinstance(content, bytes) else content.encode("utf-8", "surrogatepass")
    if len(raw) > LARGEST_FILE:
        raise InvalidBuild.of_file("too_large", too_large_message())
    try:
        return raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        message = _("This is not UTF-8 or UTF-16 text: line %(line)s has the byte %(byte)s. Save it as UTF-8.")
        byte = f"{error.object[error.start]:02X}"
        raise InvalidBuild.of_file("encoding", message % {"line": line, "byte": byte}) from None


def _shared(token: str) -> dict[str, object]:
    try:
        return links.shared_build(token).to_data()
    except links.BadLink as error:
        raise InvalidBuild.of_file("bad_link", str(error)) from None


def _with_line(problem: Problem, fields: Any, lines: list[str]) -> Problem:
    """A character that cannot be seen is hard to find without its line."""
    if problem.code not in ("direction_mark", "control_character", "invisible"):
        return problem
    name = (fields if problem.attack is None else fields["attacks"][problem.attack])["name"]
    found = [number for number, line in enumerate(lines, 1) if name in line or json.dumps(name) in line]
    if not found:  # The name is spelt in some other way.
        return problem
    line = found[0] if problem.attack is None else found[-1]
    return replace(problem, message=_("Line %(line)s: %(problem)s") % {"line": line, "problem": problem.message})


def _parse(text: str) -> object:
    too_deep = InvalidBuild.of_file("too_deep", _("This is nested deeper than a build is. Only attacks go in a list."))
    try:
        # Decimal keeps 12.0000000000000001 fractional and reads a thousand digits without complaint.
        document = json.loads(text, object_pairs_hook=_Pairs, parse_float=Decimal, parse_int=Decimal)
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as error:
        raise InvalidBuild.of_file("not_json", pasted_json.not_json(error)) from None
    except ArithmeticError:
        raise InvalidBuild.of_file("not_json", _("A number in this file is too large to read.")) from None
    if _deeper_than(document, _DEEPEST):
        raise too_deep
    return document


def _deeper_than(value: object, levels: int) -> bool:
    if not isinstance(value, list):
        return False
    inner = [item for _key, item in value] if isinstance(value, _Pairs) else value
    return levels == 0 or any(_deeper_than(item, levels - 1) for item in inner)


def _keyed(
    pairs: _Pairs, known: Sequence[str], problems: list[Problem], attack: int | None = None
) -> dict[str, object]:
    fields: dict[str, object] = {}
    for written, value in pairs:
        key = names.visible(written).casefold()
        key = _SPELLINGS.get(key, key)
        if key not in known:
            message = _("Unknown key %(key)s.") % {"key": quoted(written)}
            # Only the first few problems are shown, and looking for a near key is the slow part of reading junk.
            if len(problems) < _MOST_ADVISED:
                message += f" {_advice(key, known)}"
            problems.append(Problem("file", "unknown_key", message, attack))
        elif key in fields:
            message = _('The key %(written)s repeats "%(key)s". Keep one of them.')
            message %= {"written": quoted(written), "key": key}
            problems.append(Problem("file", "repeated_key", message, attack))
        else:
            fields[key] = names.visible(value) if isinstance(value, str) and key != "name" else value
    return fields


def _advice(key: str, known: Sequence[str]) -> str:
    if key in ATTACK_KEYS:
        return _("It belongs inside an attack.")
    if key in BUILD_KEYS:
        return _("It belongs outside the attacks.")
    if near := difflib.get_close_matches(key[:40], known, n=1, cutoff=_NEAR_ENOUGH):
        return _("The nearest known one is %(key)s.") % {"key": quoted(near[0])}
    return _("Remove it: a build has nothing like it.")
