"""The rules and the glossary. Their numbers and worked examples come from the code that plays by them."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from arena_site.clubs import membership
from arena_site.common.decorators import cached_for_visitors
from arena_site.contests.rules import days, formats, limits, matches, puzzles, trials
from arena_site.fight_night.rules import cheers, picks
from arena_site.gauntlet.rules import drawing, gifts
from arena_site.hourly.rules import battle_order, house, hunters, matchmaking, orders, rest
from arena_site.laurels.rules.definitions import DEFINITIONS
from arena_site.lessons.rules import course
from combat.rules import career, mechanics, meetings, plans
from gladiators.rules import costs, names
from gladiators.rules.build import TRAITS, Attack, AttackClass, AttackType, Build
from gladiators.rules.costs import BUDGET
from gladiators.rules.twists import TWISTS
from titles.rules import division, eligibility
from titles.rules.classes import CLASSES

_ATTACK = Attack("Flying Anvil", AttackClass.PHYSICAL, AttackType.MATTER, speed=4, accuracy=15, power=40)
_DODGE, _ARMOR, _ROLL, _LATE_ROUND = 10, 8, 51, 13


def _numbers() -> dict[str, Any]:
    of_the_arena = costs, names, career, mechanics, meetings, battle_order, house, hunters, matchmaking, orders, rest
    modules = (
        *of_the_arena,
        division,
        eligibility,
        days,
        formats,
        limits,
        puzzles,
        matches,
        trials,
        membership,
        course,
        plans,
        picks,
        cheers,
        gifts,
        drawing,
    )
    return {module.__name__.rpartition(".")[2]: vars(module) for module in modules} | {"classes": CLASSES}


@cached_for_visitors
@require_safe
def glossary(request: HttpRequest) -> HttpResponse:
    context = {"title": _("Glossary"), "description": _("These are the game's words.")}
    return render(request, "pages/glossary.html", _numbers() | context)


@cached_for_visitors
@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    context = _numbers() | {
        "title": _("How to play"),
        "description": _("Learn how to build a gladiator, how it fights, and how it wins titles."),
        "traits": TRAITS.values(),
        "twists": TWISTS.values(),
        "laurels": DEFINITIONS.values(),
        "example": {
            "attack": _ATTACK,
            "cost": costs.cost_of(Build("", (_ATTACK, _ATTACK, replace(_ATTACK, power=20))), budget=BUDGET),
            "dodge": _DODGE,
            "hit_sides": mechanics.hit_sides(_ATTACK, _DODGE),
            "hit_chance": mechanics.hit_chance(_ATTACK, _DODGE),
            "damage_sides": mechanics.damage_sides(_ATTACK),
            "armor": _ARMOR,
            "roll": _ROLL,
            "damage": mechanics.damage_through(_ROLL, _ATTACK.power, _ARMOR),
            "late_round": _LATE_ROUND,
            "multiplier": mechanics.damage_multiplier(_LATE_ROUND, bout=True),
            "last_multiplier": mechanics.damage_multiplier(mechanics.ROUNDS, bout=True),
        },
    }
    return render(request, "pages/rules.html", context)
