"""What can go wrong in a translation: its placeholders, and its markup."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

_PLACEHOLDER = re.compile(r"%\(\w+\)[\d.]*[a-z]|%[sd]|\{\w*\}")
_TAG = re.compile(r"<(/?)(\w+)[^<>]*>")
_ENTITY = re.compile(r"&#?\w+;")
_EMPTY_ELEMENTS = ("br", "img", "input")
# A template trusts a translation as it trusts its own text, inside an attribute too.
_SPECIAL_IN_HTML = '<>&"'


def faults_in(translation: str, originals: Sequence[str]) -> Iterator[str]:
    """Checks one form of a translation against the English singular and, if it has one, plural."""
    used, *english = (set(_PLACEHOLDER.findall(each)) for each in (translation, *originals))
    yield from (f"it lacks {each}" for each in sorted(set.intersection(*english) - used))
    yield from (f"the English has no {each}" for each in sorted(used - set.union(*english)))
    if not any(_tags(translation) == _tags(each) for each in originals) or not _is_nested_as(translation, originals[0]):
        yield "its tags are not those of the English"
    rest, english_rest = _without_placeholders(translation), "".join(map(_without_placeholders, originals))
    for sign in f"{_SPECIAL_IN_HTML}{{}}":
        if sign in _words(rest) and sign not in _words(english_rest):
            yield f"it has a {sign} that the English has not"
    if "%" in rest.replace("%%", "") and "%" not in english_rest.replace("%%", ""):
        yield "it has a % that is not doubled"
    if "%%" in rest and not any("%%" in each or "%(" in each for each in originals):
        yield "it doubles a % where the English does not"


def _without_placeholders(text: str) -> str:
    return "%%".join(_PLACEHOLDER.sub("", part) for part in text.split("%%"))


def _words(text: str) -> str:
    return _ENTITY.sub("", _TAG.sub("", text))


def _tags(text: str) -> Counter[str]:
    return Counter(found[0] for found in _TAG.finditer(text))


def _is_nested_as(translation: str, original: str) -> bool:
    return _left_open(translation) == _left_open(original)


def _left_open(text: str) -> list[str]:
    """Returns the tags that remain once each that closes has taken the one that it closes."""
    left: list[str] = []
    for slash, name in _TAG.findall(text):
        if slash and left[-1:] == [name]:
            left.pop()
        elif name not in _EMPTY_ELEMENTS:
            left.append(slash + name)
    return left
