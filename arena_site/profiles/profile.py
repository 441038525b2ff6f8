"""A gladiator's page."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.text import capfirst
from django.views.decorators.http import require_safe

from arena_site.common.responses import later
from arena_site.common.tags import counted, with_article
from arena_site.hourly.masthead import masthead_of
from arena_site.hourly.models import Order
from arena_site.hourly.rules.orders import Instruction
from arena_site.profiles.past_battles import PastBattles, past_battles
from arena_site.profiles.progress import Progress, progress_of
from gladiators.models import Gladiator
from gladiators.rules.costs import BUDGET, points
from gladiators.views import share_link
from titles.models import Reign


@dataclass(frozen=True, slots=True)
class Orders:
    """What its owner, and nobody else, sees of a gladiator's orders."""

    pending: list[Order]
    refused: Order | None
    """A draft's latest order to enter, if an hour turned it down."""

    @property
    def change_standing_order(self) -> bool:
        return any(each.instruction in (Instruction.TAKE_SHOTS, Instruction.DECLINE_SHOTS) for each in self.pending)

    @property
    def withdraw(self) -> bool:
        return any(each.instruction == Instruction.WITHDRAW for each in self.pending)


@dataclass(frozen=True, slots=True)
class Design:
    """What goes with a build on its page."""

    points: int
    share_link: str | None
    original: Gladiator | None
    budget: int = BUDGET


@dataclass(frozen=True, slots=True)
class Others:
    """The gladiators that a page names besides past opponents."""

    next_opponent: Gladiator | None
    to_face: Gladiator | None
    """For the title that it is passed over for."""
    prey: list[Gladiator]


@dataclass(frozen=True, slots=True)
class Profile:
    """A draft has neither progress nor a past."""

    gladiator: Gladiator
    is_mine: bool
    design: Design
    orders: Orders | None
    progress: Progress | None = None
    past: PastBattles | None = None
    others: Others | None = None


@require_safe
def profile(request: HttpRequest, pk: int) -> HttpResponse:
    masthead_of(request).stamp  # noqa: B018 - first, so that no part is kept under a later edition than its own
    visible = Gladiator.objects.visible_to(request.user.pk).select_related("owner", "record", "honors")
    visible = visible.select_related("copied_from__owner")
    title_wins = Subquery(Reign.objects.current().filter(gladiator=pk).values("title_wins")[:1])
    gladiator: Any = get_object_or_404(visible.annotate(title_wins=title_wins), pk=pk)
    is_mine = request.user.is_authenticated and gladiator.owner_id == request.user.pk
    design, orders = later(lambda: _design(request, gladiator, is_mine)), _orders(gladiator) if is_mine else None
    if not gladiator.is_entered:
        draft = Profile(gladiator, is_mine, design, orders)
        return render(request, "profiles/draft.html", {"title": gladiator.name, "profile": draft})

    progress = later(lambda: progress_of(gladiator, gladiator.title_wins or 0, masthead_of(request).rules))
    past = later(lambda: past_battles(gladiator, request.GET, _mentioned(gladiator, progress)))
    others = later(lambda: _others(gladiator, progress, past.mentioned))
    context = {
        "title": gladiator.name,
        "description": later(lambda: _description(gladiator, progress)),
        "profile": Profile(gladiator, is_mine, design, orders, progress, past, others),
    }
    return render(request, "profiles/profile.html", context)


def _mentioned(gladiator: Gladiator, progress: Progress) -> list[int | None]:
    opponent = progress.line.bout_opponent_id if progress.line else None
    return [opponent, progress.passed_over.to_face if progress.passed_over else None, *(gladiator.record.prey or [])]


def _others(gladiator: Gladiator, progress: Progress, named: dict[int, Gladiator]) -> Others:
    opponent, to_face, *prey = (named.get(pk or 0) for pk in _mentioned(gladiator, progress))
    return Others(opponent, to_face, list(filter(None, prey)))


def _description(gladiator: Gladiator, progress: Progress) -> str:
    record = f"{counted(progress.career.wins, 'win')} and {counted(progress.career.losses, 'defeat')}"
    return f"{capfirst(with_article(f'{progress.weight_class.label} gladiator'))} with {record}. {gladiator.motto}"


def _design(request: HttpRequest, gladiator: Gladiator, is_mine: bool) -> Design:
    original = gladiator.copied_from
    is_visible = original and (original.is_entered or is_mine)
    return Design(points(gladiator.build), share_link(request, gladiator.build), original if is_visible else None)


def _orders(gladiator: Gladiator) -> Orders:
    orders = list(Order.objects.for_owners_eyes().filter(gladiator=gladiator))
    refused = next((order for order in reversed(orders) if order.hour_id), None)
    return Orders([order for order in orders if order.hour_id is None], refused)
