"""Draws the builder, and the total that follows the typing."""

from collections.abc import Callable
from itertools import accumulate
from typing import Any, TypeVar

from django.http import HttpResponse
from django.shortcuts import render

from arena_site.common.requests import Request
from arena_site.common.throttle import costly
from arena_site.workshop import starting
from arena_site.workshop.purposes import Purpose
from arena_site.workshop.undoing import before_tying, kept_by
from gladiators.rules.costs import EXTRA_ATTACK_DIVISOR, Bill
from gladiators.rules.pastes import LARGEST_FILE
from gladiators.sharing import share_link
from gladiators.sheet import Sheet
from gladiators.sheet_advice import out_of_points, why_no_total

Result = TypeVar("Result")

MANY_ATTACKS = 12
"""A build with more counts toward the limit on odds, since drawing or fitting it takes as long as they do."""

_TIED = "Every attack now has the first one's levels."


def costly_if_large(attacks: int, work: Callable[..., Result]) -> Callable[..., Result]:
    """`work` takes the request first."""
    return costly(work) if attacks > MANY_ATTACKS else work


def page_for(request: Request, sheet: Sheet, purpose: Purpose, **extra: Any) -> HttpResponse:
    return costly_if_large(len(sheet.attacks), _page_for)(request, sheet, purpose, **extra)


def _page_for(request: Request, sheet: Sheet, purpose: Purpose, **extra: Any) -> HttpResponse:
    context = totals(request, sheet.under(purpose.twist)) | {
        "purpose": purpose,
        "opponents": purpose.opponents(request),
        "starters": starting.styles_for(sheet),
        "replaced": kept_by(request.POST),
        "news": _TIED if before_tying(request.POST) else "",
        "signs_in_first": purpose.signs_in_first(request),
        "pasted": request.POST.get("paste", ""),
        "address": purpose.page_address(sheet),
        "largest_file": LARGEST_FILE,
        "words_for_tying": _TIED,
    }
    return render(request, purpose.template, context | purpose.context(request, sheet) | extra)


def totals(request: Request, sheet: Sheet) -> dict[str, Any]:
    cost = sheet.bill
    link = None if sheet.review.problems else share_link(request, sheet.review.build)
    return {
        "sheet": sheet,
        "bill": cost,
        "budget": cost.budget,
        "bar": _bar(cost),
        "share_link": link,
        "why_no_total": why_no_total(sheet),
        "out_of_points": out_of_points(sheet),
        "extra_attack_divisor": EXTRA_ATTACK_DIVISOR,
    }


def _bar(cost: Bill) -> dict[str, Any]:
    spent = {trait.key: points for trait, points in cost.body}
    groups = {
        "attacks": cost.attack_cost,
        "dodging": spent["defense"] + spent["defiance"],
        "armor": spent["toughness"] + spent["resistance"] + spent["willpower"],
        "health": spent["health"],
        "regeneration": spent["regeneration"],
    }
    starts = accumulate(groups.values(), initial=0)
    parts = [(name, start, points) for (name, points), start in zip(groups.items(), starts, strict=False)]
    return {"width": max(cost.total, cost.budget), "parts": parts}


def total_for(request: Request, purpose: Purpose) -> HttpResponse:
    sheet = purpose.read(request.POST)
    return costly_if_large(len(sheet.attacks), _total_for)(request, sheet)


def _total_for(request: Request, sheet: Sheet) -> HttpResponse:
    return render(request, "workshop/partials/live.html", totals(request, sheet))
