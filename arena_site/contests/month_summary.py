"""A player's month, summed up for one card."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery, Sum
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from arena_site.accounts.models import Player
from arena_site.contests.models import Answer, Entry, SeasonLine
from arena_site.contests.rules.seasons import span_of
from arena_site.fight_night.models import Pick
from combat.models import Appearance, Battle, Hour
from combat.rules.career import first_day_of, month_of
from combat.rules.events import Result
from gladiators.models import Gladiator
from titles.models import Reign

_FIRST_MONTH = 197001


@dataclass(frozen=True, slots=True)
class MonthSummary:
    player: Player
    month: int
    points: int
    place: int | None
    """It is None for a player who earned no points."""
    wins: int
    losses: int
    draws: int
    best_gladiator: Gladiator | None
    """The one that won most."""
    titles: int
    belts: int
    stars: int
    gauntlet_wins: int
    picks: int
    right_picks: int

    @property
    def first_day(self) -> date:
        return first_day_of(self.month)


def is_a_month(number: int) -> bool:
    """Whether a number such as 202612 stands for a month that has begun."""
    return _FIRST_MONTH <= number <= month_of(timezone.now()) and 1 <= number % 100 <= 12


def players_of(month: int) -> QuerySet[Player]:
    """Selects those who had a fight, entered a contest, answered a puzzle, ran a gauntlet or made a pick."""
    player = OuterRef("pk")
    return Player.objects.filter(
        Exists(_appearances(month).filter(gladiator__owner=player))
        | Exists(SeasonLine.objects.filter(month=month, player=player))
        | Exists(Entry.objects.revealed().filter(_within(month, "contest__closes_at"), owner=player))
        | Exists(_answers(month).filter(owner=player))
        | Exists(Player.objects.filter(_in_a_gauntlet(month), pk=player))
        | Exists(_picks(month).filter(player=player)),
        has_left=False,
    )


def month_summary_or_404(month: int, player_id: int) -> MonthSummary:
    """There is one only for a month that has ended, and for a player who played in it."""
    if not is_a_month(month) or month == month_of(timezone.now()):
        raise Http404
    player = get_object_or_404(players_of(month), pk=player_id)
    line = SeasonLine.objects.filter(month=month, player=player).first()
    rows = _appearances(month).filter(gladiator__owner=player).values_list("gladiator", "result")
    results, wins = Counter[str](), Counter[int]()
    for gladiator, result, count in rows.annotate(Count("battle")).order_by("gladiator_id"):
        results[result] += count
        wins[gladiator] += count if result == Result.WIN else 0
    titles = Reign.objects.filter(gladiator__owner=player).aggregate(
        titles=Count("pk", filter=_within(month, "began_in__starts_at")),
        belts=Count("pk", filter=_within(month, "belt_won_in__hour__starts_at")),
    )
    picks = (
        _picks(month)
        .filter(player=player)
        .aggregate(picks=Count("pk"), right_picks=Count("pk", filter=Q(points__gt=0)))
    )
    return MonthSummary(
        player=player,
        month=month,
        points=line.total if line else 0,
        place=SeasonLine.objects.ahead_of(line).count() + 1 if line else None,
        wins=results[Result.WIN],
        losses=results[Result.LOSS],
        draws=results[Result.DRAW],
        best_gladiator=Gladiator.objects.get(pk=wins.most_common(1)[0][0]) if wins else None,
        stars=_answers(month).filter(owner=player).aggregate(stars=Sum("stars", default=0))["stars"],
        **Player.objects.filter(_in_a_gauntlet(month), pk=player_id).aggregate(
            gauntlet_wins=Sum("runs__wins", default=0)
        ),
        **titles,
        **picks,
    )


def _within(month: int, field: str) -> Q:
    start, end = span_of(month)
    return Q(**{f"{field}__gte": start, f"{field}__lt": end})


def _in_a_gauntlet(month: int) -> Q:
    """Reaches runs through their owner, since the gauntlet's package depends on this one."""
    return _within(month, "runs__gauntlet__starts_at")


def _appearances(month: int) -> QuerySet[Appearance]:
    """Battles are numbered in order, so a month is a range of them, which a gladiator's index can find."""
    hours = Hour.objects.filter(_within(month, "starts_at")).values("number")
    battles = Battle.objects.filter(hour__in=hours).values("pk")
    first, last = battles.order_by("hour", "slot")[:1], battles.order_by("-hour", "-slot")[:1]
    return Appearance.objects.filter(battle__gte=Subquery(first), battle__lte=Subquery(last))


def _answers(month: int) -> QuerySet[Answer]:
    return Answer.objects.filter(_within(month, "puzzle__starts_at"))


def _picks(month: int) -> QuerySet[Pick]:
    return Pick.objects.scored().filter(_within(month, "night__starts_at"))
