"""A gladiator's page."""

from typing import Any

from django.db.models import Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from arena_site.common import params
from arena_site.common.charts import polyline
from arena_site.common.paging import newest_first
from arena_site.hourly.models import Order, Standing
from arena_site.hourly.rules.forecast import Next
from arena_site.hourly.rules.scoreboards import Board
from arena_site.pages.rivals import RIVALS_SHOWN, head_to_head, load_opponents
from combat.models import Battle
from combat.rules.events import Result
from combat.rules.meetings import MOST_MEETINGS, Kind
from gladiators.models import Gladiator
from gladiators.rules.costs import BUDGET, points
from gladiators.views import share_link
from titles.models import Honors, Reign
from titles.rules.classes import CLASSES, WeightClass, class_by_fights
from titles.rules.outlook import can_still_contend, fights_left, wins_needed
from titles.rules.standing import BOXES, boxes_for

_BATTLES_A_PAGE = 10
_RIVALS_A_PAGE = 50
_CHARTED_BATTLES = 100
_BOUTS = (Next.DEFENDS, Next.TITLE_FIGHT, Next.DISPUTE)


@require_safe
def profile(request: HttpRequest, pk: int) -> HttpResponse:
    visible = Gladiator.objects.visible_to(request.user.pk).select_related("owner", "record", "honors", "copied_from")
    title_wins = Subquery(Reign.objects.current().filter(gladiator=pk).values("title_wins")[:1])
    gladiator: Any = get_object_or_404(visible.annotate(title_wins=title_wins), pk=pk)
    is_mine = request.user.is_authenticated and gladiator.owner_id == request.user.pk
    original = gladiator.copied_from
    context: dict[str, Any] = {
        "title": gladiator.name,
        "gladiator": gladiator,
        "is_mine": is_mine,
        "points": points(gladiator.build),
        "budget": BUDGET,
        "share_link": share_link(request, gladiator.build),
        "original": original if original and (original.is_entered or is_mine) else None,
    }
    if is_mine:
        orders = list(Order.objects.filter(gladiator=gladiator).order_by("-pk")[:4])
        context["orders"] = [order for order in reversed(orders) if order.hour_id is None]
        context["ordered"] = [order.instruction for order in context["orders"]]
        context["refused"] = orders[0] if orders and orders[0].refusal else None
    if not gladiator.is_entered:
        return render(request, "pages/draft.html", context)
    context |= _standing(gladiator, gladiator.title_wins or 0) | _history(request, gladiator)
    load_opponents([context, *context["rivals"]])
    record = f"{gladiator.record.wins} wins and {gladiator.record.losses} losses"
    context["description"] = f"A {context['weight_class'].label} gladiator with {record}. {gladiator.motto}"
    return render(request, "pages/profile.html", context)


def _standing(gladiator: Gladiator, title_wins: int) -> dict[str, Any]:
    career = gladiator.record.career
    honors = getattr(gladiator, "honors", None) or Honors()
    lines = {line.board: line for line in Standing.objects.filter(gladiator=gladiator)}
    line = None if gladiator.record.is_withdrawn else lines.get(Board.OVERALL)
    weight_class = WeightClass(line.weight_class) if line else class_by_fights(career.fights)
    boxes = dict.fromkeys(honors.belt_classes, BOXES)
    if line and line.champion and title_wins:
        boxes[weight_class] = boxes_for(title_wins)
    return {
        "career": career,
        "honors": honors,
        "line": line,
        "class_line": lines.get(weight_class),
        "opponent": line.next_detail if line and line.next in _BOUTS else None,
        "weight_class": weight_class,
        "luck": line.luck if line else honors.belt_luck,
        "cabinet": [(each, boxes.get(each, 0), each in honors.belt_classes) for each in CLASSES],
        "wins_needed": wins_needed(weight_class, career.wins),
        "fights_left": fights_left(weight_class, career.fights),
        "can_contend": can_still_contend(weight_class, career.wins, career.fights),
    }


def _history(request: HttpRequest, gladiator: Gladiator) -> dict[str, Any]:
    result, kind = params.choice(request.GET, "result", list(Result)), params.choice(request.GET, "kind", list(Kind))
    opponent = params.number(request.GET, "opponent")
    filters = {"result": result, "battle__kind": kind, "opponent": opponent}
    rows = gladiator.appearances.filter(**{name: value for name, value in filters.items() if value})
    # These two change no result. They lead the database to the few battles wanted, past the rest of a long career.
    if kind in (Kind.TITLE, Kind.DISPUTE):
        corners = (Battle.objects.filter(kind=kind, **{side: gladiator}).values("pk") for side in ("first", "second"))
        rows = rows.filter(battle__in=next(corners).union(*corners, all=True))
    if opponent:
        rows = rows.filter(battle__in=gladiator.appearances.filter(opponent=opponent).values("battle"))
    rows = rows.select_related("battle", "opponent").defer("battle__log", "opponent__sheet")
    most = _RIVALS_A_PAGE if params.choice(request.GET, "rivals", ["all"]) else RIVALS_SHOWN
    number = params.number(request.GET, "rivals_page", highest=10**7) or 1
    rivals = list(head_to_head(gladiator, "-meetings")[(number - 1) * most : number * most + 1])
    return {
        "page": newest_first(rows, request.GET, "battle_id", _BATTLES_A_PAGE),
        "result": result,
        "kind": kind,
        "filtered": any(filters.values()),
        "rivals": rivals[:most],
        "more_rivals": len(rivals) > most == RIVALS_SHOWN,
        "next_rivals_page": number + 1 if len(rivals) > most == _RIVALS_A_PAGE else None,
        "most_meetings": MOST_MEETINGS,
        "chart": _rating_chart(gladiator),
    }


def _rating_chart(gladiator: Gladiator) -> dict[str, Any] | None:
    rows = list(gladiator.appearances.order_by("-battle_id").values_list("rating_before", "rating")[:_CHARTED_BATTLES])
    if not rows:
        return None
    ratings = [rows[-1][0], *(after for _, after in reversed(rows))]
    low, high = min(ratings), max(ratings)
    return {"line": polyline(enumerate(ratings), len(rows), low, high), "low": low, "high": high, "battles": len(rows)}
