"""Compares what is stored with what the rules give."""

from collections.abc import Iterator, Mapping, Sequence
from math import isclose
from typing import Any

from django.db.models import Model


class Diverged(Exception):
    """History has left the rules' path, so every later value would differ too."""


def same(stored: Any, expected: Any) -> bool:
    if isinstance(expected, float) and isinstance(stored, int | float):
        # Another machine's floating point may differ in the last places.
        return isclose(stored, expected, rel_tol=0, abs_tol=1e-9)
    if isinstance(expected, dict) and isinstance(stored, dict):
        return stored.keys() == expected.keys() and all(same(stored[key], expected[key]) for key in expected)
    if isinstance(expected, list) and isinstance(stored, list):
        return stored == expected or (len(stored) == len(expected) and all(map(same, stored, expected)))
    return bool(stored == expected)


def compare(label: str, stored: object, expected: Mapping[str, Any]) -> Iterator[str]:
    if stored is None:
        yield f"{label} is missing."
        return
    for name, value in expected.items():
        found = getattr(stored, name)
        if not same(found, value):
            yield f"{label}: {name.removesuffix('_id')} is {_brief(found)}, but the rules give {_brief(value)}."


def columns(row: Model, *skipped: str) -> dict[str, Any]:
    names = (field.attname for field in row._meta.concrete_fields)
    return {name: getattr(row, name) for name in names if name not in ("id", *skipped)}


def compare_rows(label: str, stored: Sequence[Model], expected: Sequence[Model]) -> Iterator[str]:
    if len(stored) != len(expected):
        yield f"{label}: {len(stored)} are stored, but the rules give {len(expected)}."
    for found, wanted in zip(stored, expected, strict=False):
        yield from compare(f"{label}, row {found.pk}", found, columns(wanted))


def _brief(value: object) -> str:
    text = str(value) if value != "" else "blank"
    return text if len(text) <= 80 else text[:80] + "…"
