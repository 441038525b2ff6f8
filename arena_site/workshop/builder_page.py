"""Renders the builder's page, and the total that follows the typing."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from arena_site.common.request_type import Request
from arena_site.common.throttle import costly
from arena_site.workshop import starting_builds
from arena_site.workshop.purposes import Purpose
from arena_site.workshop.undo_history import before_tying, kept_by
from gladiators.budget_messages import out_of_points, why_no_total
from gladiators.rules.build_file import too_large_message
from gladiators.rules.costs import EXTRA_ATTACK_DIVISOR, Cost
from gladiators.rules.pasted_json import LARGEST_FILE
from gladiators.sharing import share_link
from gladiators.sheet import Sheet

Result = TypeVar("Result")

MANY_ATTACKS = 12
"""A build with more counts toward the limit on odds, since drawing or fitting it takes as long as they do."""

_TIED = gettext_noop("Every attack now has the first one's levels.")


@dataclass(frozen=True, slots=True)
class BarPart:
    """One colored stretch of the bar that shows where the points go."""

    key: str
    label: str
    start: int
    points: int


def costly_if_large(attacks: int, work: Callable[..., Result]) -> Callable[..., Result]:
    """Puts `work`, whose first argument is the request, under the limit on odds if the build has many attacks."""
    return costly(work) if attacks > MANY_ATTACKS else work


def page_for(request: Request, sheet: Sheet, purpose: Purpose, **extra: Any) -> HttpResponse:
    return costly_if_large(len(sheet.attacks), _page_for)(request, sheet, purpose, **extra)


def _page_for(request: Request, sheet: Sheet, purpose: Purpose, **extra: Any) -> HttpResponse:
    context = totals(request, sheet.under(purpose.twist)) | {
        "purpose": purpose,
        "opponents": purpose.opponents(request),
        "starters": starting_builds.styles_for(sheet),
        "replaced": kept_by(request.POST),
        "news": _(_TIED) if before_tying(request.POST) else "",
        "signs_in_first": purpose.signs_in_first(request),
        "pasted": request.POST.get("paste", ""),
        "page_url": purpose.page_url(sheet),
        "largest_file": LARGEST_FILE,
        "too_large_message": too_large_message(),
        "tied_message": _(_TIED),
    }
    return render(request, purpose.template, context | purpose.context(request, sheet) | extra)


def totals(request: Request, sheet: Sheet) -> dict[str, Any]:
    cost, no_total = sheet.cost, why_no_total(sheet)
    link = None if sheet.review.problems else share_link(request, sheet.review.build)
    return {
        "sheet": sheet,
        "cost": cost,
        "budget": cost.budget,
        "bar": _bar(cost),
        "share_link": link,
        "total": "?" if no_total else cost.total,
        "why_no_total": no_total,
        "out_of_points": out_of_points(sheet),
        "extra_attack_divisor": EXTRA_ATTACK_DIVISOR,
    }


def _bar(cost: Cost) -> dict[str, Any]:
    spent = {trait.key: points for trait, points in cost.body}
    groups = [
        ("attacks", _("Attacks"), cost.attack_cost),
        ("dodging", _("Dodging"), spent["defense"] + spent["defiance"]),
        ("armor", _("Armor"), spent["toughness"] + spent["resistance"] + spent["willpower"]),
        ("health", _("Health"), spent["health"]),
        ("regeneration", _("Regeneration"), spent["regeneration"]),
    ]
    parts, start = [], 0
    for key, label, points in groups:
        parts.append(BarPart(key, label, start, points))
        start += points
    return {"width": max(cost.total, cost.budget), "parts": parts}


def total_for(request: Request, purpose: Purpose) -> HttpResponse:
    sheet = purpose.read(request.POST)
    return costly_if_large(len(sheet.attacks), _total_for)(request, sheet)


def _total_for(request: Request, sheet: Sheet) -> HttpResponse:
    return render(request, "workshop/partials/live.html", totals(request, sheet))
