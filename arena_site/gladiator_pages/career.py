"""The page of a gladiator's whole career, and the view that starts its heir."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import Count, F, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from arena_site.common.decorators import cached_for_visitors
from arena_site.common.throttle import costly
from arena_site.gladiator_pages.family import family_of, has_heirs
from arena_site.gladiator_pages.head_to_head import HeadToHead, closest_rivalry, opponents_by_id
from arena_site.hourly.owner_overview import orders_for_the_owner
from arena_site.hourly.status import status_of
from combat.rules.events import Result
from gladiators.models import Gladiator
from gladiators.tags import record
from titles.models import Reign
from titles.rules.class_progress import records_by_class
from titles.rules.classes import WeightClass

_WORST_OPPONENTS = 3


@dataclass(frozen=True, slots=True)
class ClassRecord:
    weight_class: WeightClass
    wins: int
    losses: int
    draws: int
    reigns: list[Reign]

    @property
    def has_belt(self) -> bool:
        return any(reign.belt_won_in_id for reign in self.reigns)


@dataclass(frozen=True, slots=True)
class Highlight:
    battle_id: int
    opponent: Gladiator
    result: str
    winners_chance: float | None


@dataclass(frozen=True, slots=True)
class WholeCareer:
    by_class: list[ClassRecord]
    best_win: Highlight | None
    """The win that was least likely."""
    closest_rival: HeadToHead | None
    last_battle: Highlight | None

    @property
    def last_class(self) -> WeightClass:
        return self.by_class[-1].weight_class if self.by_class else WeightClass.VILLANOVA

    @property
    def titles(self) -> int:
        return sum(len(each.reigns) for each in self.by_class)

    @property
    def belts(self) -> int:
        return sum(each.has_belt for each in self.by_class)


@cached_for_visitors
@require_safe
@costly
def career(request: HttpRequest, pk: int) -> HttpResponse:
    rows = Gladiator.objects.entered().select_related("owner", "record__entered_in", "record__withdrawn_in")
    gladiator: Any = get_object_or_404(rows.annotate(has_heirs=has_heirs()), pk=pk)
    is_mine, whole = request.user.is_authenticated and gladiator.owner_id == request.user.pk, _whole(gladiator)
    figures = {"record": record(gladiator.record), "titles": whole.titles, "belts": whole.belts}
    description = _("Won–lost–drawn: %(record)s. Titles: %(titles)s. Belts: %(belts)s.")
    context = {
        "title": _("The career of %(name)s") % {"name": gladiator.name},
        "description": "" if status_of(request).hidden else description % figures,
        "gladiator": gladiator,
        "career": whole,
        "family": family_of(gladiator, gladiator.has_heirs),
        "is_mine": is_mine,
        "orders": orders_for_the_owner(gladiator=gladiator) if is_mine else [],
    }
    return render(request, "gladiator_pages/career.html", context)


@require_safe
@login_required
def name_an_heir(request: HttpRequest, pk: int) -> HttpResponse:
    """Opens the builder with those who beat it most pinned. Among equals, those who cost it most rating come first."""
    forebear = get_object_or_404(Gladiator.objects.entered(), pk=pk, owner=request.user.pk)
    defeats = forebear.appearances.filter(result=Result.LOSS).values("opponent")
    harm = defeats.annotate(times=Count("*"), rating_lost=Sum(F("rating_before") - F("rating")))
    worst = harm.order_by("-times", "-rating_lost", "opponent")[:_WORST_OPPONENTS]
    return redirect(reverse("builder", query={"heir": pk, "pin": [row["opponent"] for row in worst]}))


def _whole(gladiator: Gladiator) -> WholeCareer:
    appearances = gladiator.appearances.order_by("battle_id")
    appearances = appearances.annotate(bout_class=F("battle__weight_class"), chance=F("battle__winner_chance"))
    battles: list[Any] = list(
        appearances.values_list("battle", "opponent", "result", "bout_class", "chance", named=True)
    )
    best = min((each for each in battles if each.result == Result.WIN), key=lambda each: each.chance, default=None)
    last = battles[-1] if battles else None
    closest = closest_rivalry(gladiator)
    opponents = opponents_by_id([best and best.opponent, last and last.opponent, closest and closest["opponent"]])

    def highlight(row: Any) -> Highlight | None:
        return Highlight(row.battle, opponents[row.opponent], row.result, row.chance) if row else None

    by_class = _class_records(gladiator, records_by_class((each.result, each.bout_class) for each in battles))
    closest_rival = HeadToHead.of(closest, opponents) if closest else None
    return WholeCareer(by_class, highlight(best), closest_rival, highlight(last))


def _class_records(gladiator: Gladiator, records: dict[WeightClass, Counter[str]]) -> list[ClassRecord]:
    reigns = defaultdict(list)
    for reign in gladiator.reigns.order_by("pk"):
        reigns[reign.title_class].append(reign)
    return [
        ClassRecord(each, results[Result.WIN], results[Result.LOSS], results[Result.DRAW], reigns[each])
        for each, results in records.items()
    ]
