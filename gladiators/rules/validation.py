"""The one validator, behind the form, files, links and commands."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from enum import StrEnum
from functools import partial
from typing import TypeVar

from gladiators.rules import names
from gladiators.rules.build import ATTACK_TRAITS, BODY_TRAITS, Attack, AttackClass, AttackType, Build, Trait
from gladiators.rules.costs import BUDGET, MOST_ATTACKS, bill
from gladiators.rules.problems import InvalidBuild, Problem, quoted
from gladiators.rules.twists import Twist

Choice = TypeVar("Choice", bound=StrEnum)

_Judge = Callable[[str], names.Fault | None]

_NUMBER = re.compile(r"[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?")


@dataclass(frozen=True, slots=True)
class Review:
    """A build as far as it could be read. Unreadable levels stand at their lowest, so a total can still be shown."""

    build: Build
    problems: tuple[Problem, ...]

    @property
    def can_fight(self) -> bool:
        """Whether the numbers are legal, whatever the names."""
        return all(problem.field == "name" for problem in self.problems)

    @property
    def is_legal_but_for_the_budget(self) -> bool:
        return all(problem.field in ("name", "points") for problem in self.problems)


def validate(data: Mapping[str, object], *, to_save: bool = False, twist: Twist) -> Build:
    checked = review(data, to_save=to_save, twist=twist)
    if checked.problems:
        raise InvalidBuild(checked.problems)
    return checked.build


def review(data: Mapping[str, object], *, to_save: bool = False, twist: Twist) -> Review:
    """`to_save` adds the rules for new names. Whatever was stored or linked before them must go on opening."""
    problems: list[Problem] = []
    fields = _Fields(data, problems, to_save=to_save)
    name = fields.name(names.name_fault, names.name_fault)
    attacks = _attacks(data.get("attacks"), problems, to_save)
    levels = {trait.key: fields.level(trait) for trait in BODY_TRAITS}
    build = Build(name, attacks, **levels, chosen_look=None)
    unread = {(problem.attack, problem.field) for problem in problems}
    problems += [each for each in twist.problems(build) if (each.attack, each.field) not in unread]
    cost = bill(build, twist.budget)
    if cost.overspent:
        message = (
            f"This build costs {cost.total} points, {cost.overspent} over the budget of {cost.budget}. "
            "Lower a level or remove an attack."
        )
        problems.append(Problem("points", "over_budget", message))
    return Review(build, tuple(problems))


def _attacks(listed: object, problems: list[Problem], to_save: bool) -> tuple[Attack, ...]:
    def refuse(code: str, message: str) -> tuple[Attack, ...]:
        problems.append(Problem("attacks", code, message))
        return ()

    if listed is None or listed == []:
        return refuse("no_attack", "A gladiator needs at least one attack. Add one.")
    if not isinstance(listed, list) or not all(isinstance(entry, Mapping) for entry in listed):
        return refuse("not_a_list", 'Write "attacks" as a list of objects: [{"name": ...}].')
    if len(listed) > MOST_ATTACKS:
        return refuse("too_many", f"{len(listed)} attacks cannot fit the budget. Keep {MOST_ATTACKS} at most.")

    attacks = []
    taken: set[str] = set()
    seen: set[str] = set()
    for index, entry in enumerate(listed):
        fields = _Fields(entry, problems, index, to_save)
        name = fields.name(partial(names.attack_name_fault, taken=taken), partial(names.attack_name_fault, taken=seen))
        taken.add(names.folded(name))
        seen.add(names.folded(names.visible(name)))
        kind = fields.choice("class", AttackClass), fields.choice("type", AttackType)
        attacks.append(Attack(name, *kind, *map(fields.level, ATTACK_TRAITS)))
    return tuple(attacks)


@dataclass(slots=True)
class _Fields:
    """Reads the values of a build or of one attack, noting each problem and carrying on."""

    data: Mapping[str, object]
    problems: list[Problem]
    attack: int | None = None
    to_save: bool = False

    def _note(self, field: str, code: str, message: str) -> None:
        self.problems.append(Problem(field, code, message, self.attack))

    def name(self, as_typed: _Judge, as_seen: _Judge) -> str:
        value = self.data.get("name")
        if value is not None and not isinstance(value, str):
            self._note("name", "not_text", "The name must be text. Put it in quotes.")
            return ""
        name = names.tidy(value or "")
        if fault := as_typed(name) or (self.to_save and names.fault_as_seen(name, as_seen)):
            self._note("name", *fault)
        return name

    def choice(self, key: str, options: type[Choice]) -> Choice:
        value = self.data.get(key)
        try:
            return options(str(value).strip().casefold())
        except ValueError:
            *others, last = options
            given = f"The {key} is missing" if value in (None, "") else f"{quoted(value)} is not a {key}"
            self._note(key, "unknown_choice", f"{given}. Choose {', '.join(others)} or {last}.")
            return next(iter(options))

    def level(self, trait: Trait) -> int:
        if trait.key not in self.data and trait.lowest == 0:
            return 0
        level = _read_level(trait, self.data.get(trait.key))
        if isinstance(level, int):
            return level
        self._note(trait.key, *level)
        return trait.lowest


def _read_level(trait: Trait, value: object) -> int | names.Fault:
    text = "" if value is None else str(value).strip()
    mend = f"Enter a whole number, {trait.lowest} or more."
    if not text:
        return "blank", f"{trait.label} is missing. {mend}"
    not_a_number = "not_a_number", f"{trait.label} {quoted(text)} is not a number. {mend}"
    if not _NUMBER.fullmatch(text):
        return not_a_number
    try:
        number = Decimal(text)
    except InvalidOperation:
        return not_a_number
    highest = BUDGET // trait.price
    if number > highest:
        return "too_high", f"{trait.label} is too high: all {BUDGET} points would buy only {highest}. Lower it."
    if number < trait.lowest:
        return "too_low", f"{trait.label} cannot be below {trait.lowest}. {mend}"
    if number != number.to_integral_value():
        return "fractional", f"{trait.label} must be a whole number. Use {int(number)} or {int(number) + 1}."
    return int(number)
