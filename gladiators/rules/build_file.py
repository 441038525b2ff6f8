"""Build files: JSON as people really save and paste it."""

import difflib
import json
import re
from collections.abc import Sequence
from decimal import Decimal

from gladiators.rules.build import ATTACK_KEYS, BUILD_KEYS, Build
from gladiators.rules.problems import InvalidBuild, Problem, quoted
from gladiators.rules.validation import validate

LARGEST_FILE = 64 * 1024

_DEEPEST = 3  # the build, its list of attacks, an attack
_SPELLINGS = {"defence": "defense"}
_OPENING_FENCE = re.compile(r"(`{3,}|~{3,})[ \t]*\w*")


class _Pairs(list[tuple[str, object]]):
    """A JSON object as written, since a dict would swallow a repeated key."""


def write_build(build: Build) -> str:
    return json.dumps(build.to_data(), indent=2, ensure_ascii=False) + "\n"


def read_build(content: bytes | str) -> Build:
    return validate(read_fields(content))


def read_fields(content: bytes | str) -> dict[str, object]:
    """The file's values under their proper keys, not yet validated."""
    document = _parse(_unfenced(_text(content)))
    if not isinstance(document, _Pairs):
        raise InvalidBuild.of_file("not_an_object", 'A build is one JSON object: {"name": ..., "attacks": [...]}.')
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


def _text(content: bytes | str) -> str:
    raw = content if isinstance(content, bytes) else content.encode("utf-8", "surrogatepass")
    if len(raw) > LARGEST_FILE:
        raise InvalidBuild.of_file("too_large", f"This is over {LARGEST_FILE // 1024} KB, more than any build needs.")
    try:
        return raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError:
        raise InvalidBuild.of_file("encoding", "This is not UTF-8 or UTF-16 text. Save it as UTF-8.") from None


def _unfenced(text: str) -> str:
    """Keeps the line breaks before the JSON, so that an error's line number is the file's."""
    bare = text.strip()
    if not bare:
        raise InvalidBuild.of_file("empty", "This is empty. A build is a JSON object with a name and attacks.")
    fence = _OPENING_FENCE.match(bare)
    if not fence:
        return text
    return text.replace(fence.group(), "", 1).rstrip().rstrip(fence.group()[0])


def _parse(text: str) -> object:
    too_deep = InvalidBuild.of_file("too_deep", "This is nested deeper than a build is. Only attacks go in a list.")
    try:
        # Decimal keeps 12.0000000000000001 fractional and reads a thousand digits without complaint.
        document = json.loads(text, object_pairs_hook=_Pairs, parse_float=Decimal, parse_int=Decimal)
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as error:
        message = f"This is not valid JSON at line {error.lineno}, column {error.colno}: {_cause(error)}."
        raise InvalidBuild.of_file("not_json", message) from None
    except ArithmeticError:
        raise InvalidBuild.of_file("not_json", "A number in this file is too large to read.") from None
    if _deeper_than(document, _DEEPEST):
        raise too_deep
    return document


def _cause(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if before.endswith(",") and after.startswith(("}", "]")):
        return "Remove the trailing comma before this bracket"
    return "Remove the comment, which JSON does not allow" if after.startswith(("//", "/*", "#")) else error.msg


def _deeper_than(value: object, levels: int) -> bool:
    if not isinstance(value, list):
        return False
    inner = [item for _, item in value] if isinstance(value, _Pairs) else value
    return levels == 0 or any(_deeper_than(item, levels - 1) for item in inner)


def _keyed(
    pairs: _Pairs, known: Sequence[str], problems: list[Problem], attack: int | None = None
) -> dict[str, object]:
    fields: dict[str, object] = {}
    for written, value in pairs:
        key = written.strip().casefold()
        key = _SPELLINGS.get(key, key)
        if key not in known:
            # Only the first few are shown, and looking for a near key is the slow part of reading junk.
            hint = f" The nearest known one is {_nearest(key, known)}." if len(problems) < 20 else ""
            problems.append(Problem("file", "unknown_key", f"Unknown key {quoted(written)}.{hint}", attack))
        elif key in fields:
            message = f'The key {quoted(written)} repeats "{key}". Keep one of them.'
            problems.append(Problem("file", "repeated_key", message, attack))
        else:
            fields[key] = value
    return fields


def _nearest(key: str, known: Sequence[str]) -> str:
    if key in ATTACK_KEYS + BUILD_KEYS:
        return f'"{key}", which belongs {"inside an attack" if key in ATTACK_KEYS else "outside the attacks"}'
    return quoted(difflib.get_close_matches(key[:40], known, n=1, cutoff=0)[0])
