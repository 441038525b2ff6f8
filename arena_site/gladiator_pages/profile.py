"""The view of a gladiator's own page, and of a draft's."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from arena_site.common.decorators import cached_for_visitors
from arena_site.common.responses import lazily
from arena_site.gladiator_pages.family import Generation, family_of, has_heirs
from arena_site.gladiator_pages.past_battles import PastBattles, past_battles
from arena_site.gladiator_pages.progress import Progress, progress_of
from arena_site.gladiator_pages.title_offer import TitleOffer, title_offer_for
from arena_site.hourly.models import Order
from arena_site.hourly.owner_overview import forebear_stays, orders_for_the_owner
from arena_site.hourly.rules.orders import Instruction
from arena_site.hourly.status import status_of
from gladiators.models import Gladiator
from gladiators.rules.costs import BUDGET, points
from gladiators.sharing import share_link
from titles.models import Reign

_CHOICES_ABOUT_SHOTS = Instruction.TAKE_SHOTS, Instruction.DECLINE_SHOTS


@dataclass(frozen=True, slots=True)
class Orders:
    """What its owner, and nobody else, sees of a gladiator's orders."""

    pending: list[Order]
    refused: Order | None
    """A draft's latest order to enter, if an hour turned it down."""

    @property
    def choice_about_shots(self) -> str:
        """The pending instruction to take or decline title shots, or "" if there is none."""
        return next((each.instruction for each in self.pending if each.instruction in _CHOICES_ABOUT_SHOTS), "")

    @property
    def withdraw(self) -> bool:
        return any(each.instruction == Instruction.WITHDRAW for each in self.pending)


@dataclass(frozen=True, slots=True)
class BuildDetails:
    """What is shown beside a build: its cost, its share link and the gladiator that it was copied from."""

    points: int
    share_link: str | None
    original: Gladiator | None
    budget: int = BUDGET


@dataclass(frozen=True, slots=True)
class NamedGladiators:
    """The gladiators that a page names besides past opponents."""

    next_opponent: Gladiator | None
    to_face: Gladiator | None
    """The one that it would have to face for the title that it is passed over for."""
    champion: Gladiator | None
    """The champion that it is offered a shot at."""
    prey: list[Gladiator]


@dataclass(frozen=True, slots=True)
class Profile:
    """The context of a gladiator's page. A draft has neither progress nor a past."""

    gladiator: Gladiator
    is_mine: bool
    build_details: BuildDetails
    orders: Orders | None
    progress: Progress | None = None
    past: PastBattles | None = None
    others: NamedGladiators | None = None
    family: list[Generation] | None = None
    title_offer: TitleOffer | None = None


@cached_for_visitors
@require_safe
def profile(request: HttpRequest, pk: int) -> HttpResponse:
    # The stamp is read first, so that no part is cached under a later edition than its own.
    status_of(request).stamp  # noqa: B018
    visible = Gladiator.objects.visible_to(request.user.pk).select_related("owner", "record", "honors")
    visible = visible.select_related("copied_from__owner", "heir_of")
    title_wins = Subquery(Reign.objects.current().filter(gladiator=pk).values("title_wins")[:1])
    gladiator: Any = get_object_or_404(
        visible.annotate(title_wins=title_wins, has_heirs=has_heirs(), can_succeed=forebear_stays()), pk=pk
    )
    is_mine = request.user.is_authenticated and gladiator.owner_id == request.user.pk
    build_details = lazily(lambda: _build_details(request, gladiator, is_mine))
    orders = _orders(gladiator) if is_mine else None
    if not gladiator.is_entered:
        draft = Profile(gladiator, is_mine, build_details, orders)
        return render(request, "gladiator_pages/draft.html", {"title": gladiator.name, "profile": draft})

    progress = lazily(lambda: progress_of(gladiator, gladiator.title_wins or 0, status_of(request).rules))
    past = lazily(lambda: past_battles(gladiator, request.GET, _mentioned(gladiator, progress)))
    others = lazily(lambda: _others(gladiator, progress, past.mentioned))
    family = lazily(lambda: family_of(gladiator, gladiator.has_heirs))
    title_offer = title_offer_for(gladiator, progress, others.champion) if is_mine and progress.offer else None
    context = {
        "title": gladiator.name,
        "description": lazily(lambda: _description(gladiator, progress)),
        "profile": Profile(gladiator, is_mine, build_details, orders, progress, past, others, family, title_offer),
    }
    return render(request, "gladiator_pages/profile.html", context)


def _mentioned(gladiator: Gladiator, progress: Progress) -> list[int | None]:
    opponent = progress.standing.opponent_id if progress.standing else None
    to_face = progress.passed_over.to_face if progress.passed_over else None
    champion = progress.offer.champion_id if progress.offer else None
    return [opponent, to_face, champion, *(gladiator.record.prey or [])]


def _others(gladiator: Gladiator, progress: Progress, named: dict[int, Gladiator]) -> NamedGladiators:
    opponent, to_face, champion, *prey = (named.get(pk or 0) for pk in _mentioned(gladiator, progress))
    return NamedGladiators(opponent, to_face, champion, list(filter(None, prey)))


def _description(gladiator: Gladiator, progress: Progress) -> str:
    facts = {"class": progress.weight_class.label, "wins": progress.career.wins, "losses": progress.career.losses}
    summary = _("A gladiator in the %(class)s class. Won %(wins)s, lost %(losses)s.") % facts
    return f"{summary} {gladiator.motto}".strip()


def _build_details(request: HttpRequest, gladiator: Gladiator, is_mine: bool) -> BuildDetails:
    original = gladiator.copied_from
    is_visible = original and (original.is_entered or is_mine)
    return BuildDetails(points(gladiator.build), share_link(request, gladiator.build), original if is_visible else None)


def _orders(gladiator: Gladiator) -> Orders:
    orders = orders_for_the_owner(gladiator=gladiator)
    refused = next((order for order in reversed(orders) if order.hour_id), None)
    return Orders([order for order in orders if order.hour_id is None], refused)
