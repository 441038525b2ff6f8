"""Tells apart a player's drafts that share a name."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from gladiators.models import Gladiator
from gladiators.rules.build import ATTACK_TRAITS, BODY_TRAITS, Build

_MOST_DIFFERENCES = 3


@dataclass(frozen=True, slots=True)
class Namesake:
    number: int
    """Drafts of one name are numbered from 1, in the order that they were first saved."""
    differences: list[tuple[str, str]]
    """The label and this draft's value, for each thing in which the drafts of one name differ."""


def with_namesakes_marked(gladiators: Iterable[Gladiator]) -> list[Gladiator]:
    """Gives a `namesake` to each draft that needs one."""
    gladiators, by_name = list(gladiators), defaultdict(list)
    for each in sorted(gladiators, key=lambda each: each.pk):
        if not each.is_entered:
            by_name[each.search_name].append(each)
    for drafts in (each for each in by_name.values() if len(each) > 1):
        facts = [_facts(each.build, each.motto) for each in drafts]
        differing = [label for label in facts[0] if len({each[label] for each in facts}) > 1][:_MOST_DIFFERENCES]
        for number, (draft, own) in enumerate(zip(drafts, facts, strict=True), 1):
            draft.namesake = Namesake(number, [(label, own[label]) for label in differing])
    return gladiators


def _facts(build: Build, motto: str) -> dict[str, str]:
    def of_its_attacks(values: Iterable[object]) -> str:
        return "/".join(dict.fromkeys(map(str, values)))

    return {
        _("Attacks"): str(len(build.attacks)),
        **{trait.label: of_its_attacks(each.level(trait.key) for each in build.attacks) for trait in ATTACK_TRAITS},
        _("Attack class"): of_its_attacks(each.attack_class.label for each in build.attacks),
        _("Damage type"): of_its_attacks(each.attack_type.label for each in build.attacks),
        **{trait.label: str(build.level(trait.key)) for trait in BODY_TRAITS},
        _("Attack names"): of_its_attacks(each.name for each in build.attacks),
        _("Motto"): motto or "–",
    }
