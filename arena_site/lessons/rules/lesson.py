"""A lesson: a fixed trial that teaches one idea, read from a file in `data`."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from arena_site.contests.rules.trials import Boss, Trial
from gladiators.rules.build import ARMOR_TRAIT, DODGE_TRAIT, TRAITS, Build
from gladiators.rules.looks import Look
from gladiators.rules.translation import gettext as _
from gladiators.rules.translation import gettext_noop
from gladiators.rules.twists import OPEN, TWISTS, Limit, Twist
from gladiators.rules.validation import validate

PARTS = frozenset({"attacks", "class", "type", *TRAITS})
"""The parts of a build that a lesson can lock. "attacks" is how many there are."""


@dataclass(frozen=True)
class Lesson:
    number: int
    slug: str
    english_title: str
    english_problem: str
    english_hint: str
    english_idea: str
    bosses: tuple[Boss, ...]
    twist: Twist
    """The twist that the player is told of, with the lesson's budget but without its locks."""
    luck: int
    locked: frozenset[str]
    turns_on: frozenset[str]
    """The parts that its idea is about. With these locked too, no search should find three stars."""
    opening: Build
    model: Build

    @classmethod
    def from_data(cls, number: int, slug: str, data: Mapping[str, Any]) -> "Lesson":
        unlocked, turns_on = frozenset(data.get("unlocked", PARTS)), frozenset(data.get("turns_on", ()))
        if unknown := (unlocked | turns_on) - PARTS:
            raise ValueError(f"No part of a build is called {', '.join(sorted(unknown))}.")
        bosses = tuple(Boss(_build(each, OPEN), each.get("luck", 0), each["motto"]) for each in data["bosses"])
        twist = replace(TWISTS[data.get("twist", OPEN.key)], budget=data["budget"])
        return cls(
            number=number,
            slug=slug,
            english_title=data["title"],
            english_problem=data["problem"],
            english_hint=data["hint"],
            english_idea=data["idea"],
            bosses=bosses,
            twist=twist,
            luck=data.get("luck", 0),
            locked=PARTS - unlocked,
            turns_on=turns_on,
            opening=_build(data["opening"], twist),
            model=_build(data["model"], twist),
        )

    @property
    def title(self) -> str:
        return _(self.english_title)

    @property
    def heading(self) -> str:
        return _("Lesson %(number)s: %(title)s") % {"number": self.number, "title": self.title}

    @property
    def problem(self) -> str:
        return _(self.english_problem)

    @property
    def hint(self) -> str:
        return _(self.english_hint)

    @property
    def idea(self) -> str:
        return _(self.english_idea)

    @property
    def answers_the_boss(self) -> bool:
        """Whether any field is unlocked that one of a boss's numbers stands beside."""
        return not self.locked.issuperset(("class", "type", *DODGE_TRAIT.values(), *ARMOR_TRAIT.values()))

    @cached_property
    def trial(self) -> Trial:
        return self.trial_with(self.locked)

    @cached_property
    def par(self) -> int:
        return self.trial.par_for(self.model)

    def trial_with(self, locked: frozenset[str]) -> Trial:
        """A lock is one more limit of the twist, so the builder, the validator and the search all keep to it."""
        opening, twist = self.opening, self.twist
        levels = {
            key: (opening.attacks[0] if each.is_of_an_attack else opening).level(key) for key, each in TRAITS.items()
        }
        limits = tuple(Limit(TRAITS[key], level, level) for key, level in levels.items() if key in locked)
        if locked:
            twist = replace(twist, english_name=gettext_noop("This lesson"), limits=limits + twist.limits)
        if "attacks" in locked:
            count = len(opening.attacks)
            twist = replace(twist, most_attacks=count, fewest_attacks=count)
        if "class" in locked:
            twist = replace(twist, classes=tuple(dict.fromkeys(each.attack_class for each in opening.attacks)))
        if "type" in locked:
            twist = replace(twist, types=tuple(dict.fromkeys(each.attack_type for each in opening.attacks)))
        return Trial(self.bosses, twist, self.luck)


def _build(data: Mapping[str, Any], twist: Twist) -> Build:
    return replace(validate(data, to_save=True, twist=twist), chosen_look=Look.from_text(data.get("look", "")))
