"""What players have won: each one's cabinet, and the hall of fame."""

from dataclasses import dataclass
from typing import Any

from django.db.models import F, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse

from arena_site.accounts.models import Player
from arena_site.common.database import count_of
from arena_site.contests.models import Answer, Contest, SeasonWinner, State
from arena_site.contests.rules.formats import Format
from combat.models import Record
from titles import views
from titles.models import Honors, Reign

_LATEST_SHOWN = 5


@dataclass(frozen=True, slots=True)
class Cabinet:
    counts: Any
    """The player, from `with_trophy_counts`."""
    belts: list[Honors]
    reigns: list[Reign]
    contests: list[Contest]
    """Hosted ones are private, so only their winner is shown which."""
    seasons: list[SeasonWinner]

    @property
    def shelves(self) -> list[tuple[Format, int, str]]:
        """Each kind of contest that they have won: its trophy, how many, and what one is called."""
        shelves = [
            (Format.CUP, self.counts.daily_cups, "daily cup"),
            (Format.CUP, self.counts.hosted_cups, "hosted cup"),
            (Format.LEAGUE, self.counts.leagues, "league"),
        ]
        return [shelf for shelf in shelves if shelf[1]]


def with_trophy_counts(players: QuerySet[Player]) -> QuerySet[Player]:
    player = OuterRef("pk")
    won = Contest.objects.filter(winner__owner=player)
    duels = Contest.objects.duels().filter(entries__owner=player, state=State.FINISHED)
    return players.annotate(
        reign_count=count_of(Reign.objects.filter(gladiator__owner=player)),
        daily_cups=count_of(won.filter(daily=True)),
        hosted_cups=count_of(won.hosted().filter(kind=Format.CUP)),
        leagues=count_of(won.filter(kind=Format.LEAGUE)),
        wins=count_of(won.duels()),
        draws=count_of(duels.filter(winner=None)),
        losses=count_of(duels) - F("wins") - F("draws"),
        puzzle_streak=Answer.objects.filter(owner=player).order_by("-streak").values("streak")[:1],
        win_streak=Record.objects.filter(gladiator__owner=player).order_by("-best_streak").values("best_streak")[:1],
    )


def cabinet_of(player: Player, is_own: bool) -> Cabinet:
    belts = Honors.objects.filter(gladiator__owner=player, belt_count__gt=0).order_by("-belt_count", "gladiator")
    reigns = Reign.objects.filter(gladiator__owner=player).select_related("gladiator").order_by("-pk")
    won = Contest.objects.filter(Q() if is_own else Q(daily=True), winner__owner=player).exclude(kind=Format.DUEL)
    return Cabinet(
        player,
        list(belts.select_related("gladiator")),
        list(reigns[:_LATEST_SHOWN]),
        list(won.order_by("-pk")[:_LATEST_SHOWN]),
        list(player.seasons_won.order_by("-month")),
    )


def hall_of_fame(request: HttpRequest) -> HttpResponse:
    seasons = SeasonWinner.objects.select_related("player").order_by("-month")
    return views.hall_of_fame(request, template="pages/hall_of_fame.html", seasons=seasons)
