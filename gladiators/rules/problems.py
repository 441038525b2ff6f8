"""What can be wrong with a build, worded so that a player can fix it."""

from collections.abc import Iterable
from dataclasses import dataclass

from gladiators.rules.translation import gettext as _
from gladiators.rules.translation import ngettext


@dataclass(frozen=True, slots=True)
class Problem:
    field: str
    code: str
    message: str
    attack: int | None = None

    def __str__(self) -> str:
        if self.attack is None:
            return self.message
        return _("Attack %(number)s: %(problem)s") % {"number": self.attack + 1, "problem": self.message}


class InvalidBuild(ValueError):
    MOST_SHOWN = 12

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        shown = [str(problem) for problem in self.problems[: self.MOST_SHOWN]]
        if hidden := len(self.problems) - len(shown):
            shown.append(ngettext("And %(count)s more.", "And %(count)s more.", hidden) % {"count": hidden})
        super().__init__(" ".join(shown))

    @classmethod
    def of_file(cls, code: str, message: str) -> "InvalidBuild":
        return cls([Problem("file", code, message)])


def quoted(value: object, limit: int = 40) -> str:
    """A player's value, short and printable, for use in a message."""
    text = str(value)
    shown = "".join(char if char.isprintable() else f"\\u{ord(char):04x}" for char in text[:limit])
    return f'"{shown}{"…" if len(text) > limit else ""}"'
