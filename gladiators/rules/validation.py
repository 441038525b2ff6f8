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
from gladiators.rules.costs import BUDGET, MOST_ATTACKS, cost_of
from gladiators.rules.problems import InvalidBuild, Problem, quoted
from gladiators.rules.translation import gettext as _
from gladiators.rules.translation import gettext_noop, ngettext
from gladiators.rules.twists import Twist

Choice = TypeVar("Choice", bound=StrEnum)

_Judge = Callable[[str], names.Fault | None]

_NUMBER = re.compile(r"[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?")

# Translators: A build file spells physical, mental, matter, energy and psi in English, so keep those words too.
_MISSING_CHOICE = {
    "class": gettext_noop("The class is missing. Choose physical or mental."),
    "type": gettext_noop("The type is missing. Choose matter, energy or psi."),
}
_UNKNOWN_CHOICE = {
    "class": gettext_noop("%(value)s is not a class. Choose physical or mental."),
    "type": gettext_noop("%(value)s is not a type. Choose matter, energy or psi."),
}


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
    """Finds every problem. `to_save` adds the rules for new names, which stored builds and old links are spared."""
    problems: list[Problem] = []
    fields = _Fields(data, problems, to_save=to_save)
    name = fields.name(names.name_fault, names.name_fault)
    attacks = _attacks(data.get("attacks"), problems, to_save)
    levels = {trait.key: fields.level(trait) for trait in BODY_TRAITS}
    build = Build(name, attacks, **levels, chosen_look=None)
    unread = {(problem.attack, problem.field) for problem in problems}
    problems += [each for each in twist.problems(build) if (each.attack, each.field) not in unread]
    cost = cost_of(build, twist.budget)
    if cost.overspent:
        message = ngettext(
            "This build costs %(total)s point, %(over)s over the budget of %(budget)s. "
            "Lower a level or remove an attack.",
            "This build costs %(total)s points, %(over)s over the budget of %(budget)s. "
            "Lower a level or remove an attack.",
            cost.total,
        ) % {"total": cost.total, "over": cost.overspent, "budget": cost.budget}
        problems.append(Problem("points", "over_budget", message))
    return Review(build, tuple(problems))


def _attacks(listed: object, problems: list[Problem], to_save: bool) -> tuple[Attack, ...]:
    def refuse(code: str, message: str) -> tuple[Attack, ...]:
        problems.append(Problem("attacks", code, message))
        return ()

    if listed is None or listed == []:
        return refuse("no_attack", _("A gladiator needs at least one attack. Add one."))
    if not isinstance(listed, list) or not all(isinstance(entry, Mapping) for entry in listed):
        return refuse("not_a_list", _('Write "attacks" as a list of objects: [{"name": ...}].'))
    if len(listed) > MOST_ATTACKS:
        message = ngettext(
            "%(count)s attack cannot fit the budget. Keep %(most)s at most.",
            "%(count)s attacks cannot fit the budget. Keep %(most)s at most.",
            len(listed),
        )
        return refuse("too_many", message % {"count": len(listed), "most": MOST_ATTACKS})

    attacks = []
    taken: set[str] = set()
    seen: set[str] = set()
    for index, entry in enumerate(listed):
        fields = _Fields(entry, problems, index, to_save)
        name = fields.name(partial(names.attack_name_fault, taken=taken), partial(names.attack_name_fault, taken=seen))
        taken.add(names.folded(name))
        seen.add(names.folded(names.visible(name)))
        attack_class, attack_type = fields.choice("class", AttackClass), fields.choice("type", AttackType)
        speed, accuracy, power = (fields.level(trait) for trait in ATTACK_TRAITS)
        attacks.append(Attack(name, attack_class, attack_type, speed, accuracy, power))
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
            self._note("name", "not_text", _("The name must be text. Put it in quotes."))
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
            if value in (None, ""):
                message = _(_MISSING_CHOICE[key])
            else:
                message = _(_UNKNOWN_CHOICE[key]) % {"value": quoted(value)}
            self._note(key, "unknown_choice", message)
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
    number, highest = _read_number(text), BUDGET // trait.price

    def fault(code: str, message: str, **details: object) -> names.Fault:
        return code, message % {"trait": trait.label, "lowest": trait.lowest, **details}

    if not text:
        return fault("blank", _("%(trait)s is missing. Enter a whole number, %(lowest)s or more."))
    if number is None:
        message = _("%(trait)s %(value)s is not a number. Enter a whole number, %(lowest)s or more.")
        return fault("not_a_number", message, value=quoted(text))
    if number > highest:
        message = _("%(trait)s is too high: all %(budget)s points would buy only %(highest)s. Lower it.")
        return fault("too_high", message, budget=BUDGET, highest=highest)
    if number < trait.lowest:
        return fault("too_low", _("%(trait)s cannot be below %(lowest)s. Enter a whole number, %(lowest)s or more."))
    if number != number.to_integral_value():
        message = _("%(trait)s must be a whole number. Use %(below)s or %(above)s.")
        return fault("fractional", message, below=int(number), above=int(number) + 1)
    return int(number)


def _read_number(text: str) -> Decimal | None:
    try:
        return Decimal(text) if _NUMBER.fullmatch(text) else None
    except InvalidOperation:
        return None
