"""What players have won: each one's cabinet, and the hall of fame."""

from dataclasses import dataclass
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from arena_site.accounts.models import Player
from arena_site.common.database import count_of
from arena_site.common.decorators import cached_for_visitors
from arena_site.contests.models import Answer, Contest, Entry, Prize, SeasonWinner
from arena_site.contests.rules.formats import Format
from combat.models import Record
from titles.hall_of_fame import best_of_all_time
from titles.models import Honors, Reign

_LATEST_SHOWN = 5


@dataclass(frozen=True, slots=True)
class Cabinet:
    counts: Any
    """The player, annotated by `with_trophy_counts`."""
    belts: list[Honors]
    reigns: list[Reign]
    contests: list[Contest]
    """Their latest contest wins. Hosted ones are private, so only their winner sees those."""
    seasons: list[SeasonWinner]

    @property
    def contests_won(self) -> list[tuple[Format, str]]:
        """Lists each kind of contest that they have won, with a label that says how many."""
        daily, hosted, leagues = self.counts.daily_cups, self.counts.hosted_cups, self.counts.leagues
        kinds = [
            (Format.CUP, daily, ngettext("%(number)s daily cup", "%(number)s daily cups", daily)),
            (Format.CUP, hosted, ngettext("%(number)s hosted cup", "%(number)s hosted cups", hosted)),
            (Format.LEAGUE, leagues, ngettext("%(number)s league", "%(number)s leagues", leagues)),
        ]
        return [(kind, label % {"number": number}) for kind, number, label in kinds if number]


def _unwatched_contests(reader_id: int) -> QuerySet[Any]:
    return Entry.objects.unwatched_by(reader_id).values("contest")


def with_trophy_counts(players: QuerySet[Player], reader_id: int) -> QuerySet[Player]:
    """Annotates players with what they have won, leaving out the contests that the reader has still to watch."""
    player, unwatched = OuterRef("pk"), _unwatched_contests(reader_id)

    def count(prize: Prize) -> Subquery:
        return count_of(Entry.objects.filter(owner=player, prize=prize).exclude(contest__in=unwatched))

    return players.annotate(
        reign_count=count_of(Reign.objects.filter(gladiator__owner=player)),
        daily_cups=count(Prize.DAILY_CUP),
        hosted_cups=count(Prize.HOSTED_CUP),
        leagues=count(Prize.LEAGUE),
        wins=count(Prize.DUEL_WON),
        draws=count(Prize.DUEL_DRAWN),
        losses=count(Prize.DUEL_LOST),
        puzzle_streak=Answer.objects.filter(owner=player).order_by("-streak").values("streak")[:1],
        win_streak=Record.objects.filter(gladiator__owner=player).order_by("-best_streak").values("best_streak")[:1],
    )


def cabinet_of(player: Player, reader_id: int) -> Cabinet:
    belts = Honors.objects.filter(gladiator__owner=player, belt_count__gt=0).order_by("-belt_count", "gladiator")
    reigns = Reign.objects.filter(gladiator__owner=player).select_related("gladiator").order_by("-pk")
    prizes = [Prize.DAILY_CUP, Prize.HOSTED_CUP, Prize.LEAGUE] if reader_id == player.pk else [Prize.DAILY_CUP]
    won = player.entries.filter(prize__in=prizes).exclude(contest__in=_unwatched_contests(reader_id))
    return Cabinet(
        player,
        list(belts.select_related("gladiator")),
        list(reigns[:_LATEST_SHOWN]),
        list(Contest.objects.filter(pk__in=won.order_by("-contest").values("contest")[:_LATEST_SHOWN]).order_by("-pk")),
        list(player.seasons_won.order_by("-month")),
    )


@cached_for_visitors
@require_safe
def hall_of_fame(request: HttpRequest) -> HttpResponse:
    seasons = SeasonWinner.objects.select_related("player").order_by("-month")
    context = {
        "title": _("Hall of fame"),
        "description": _("See the arena's records."),
        "seasons": seasons,
    }
    return render(request, "player_pages/hall_of_fame.html", context | best_of_all_time())
