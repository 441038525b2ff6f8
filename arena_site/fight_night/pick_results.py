"""How a player's picks went on one night, and those of their clubs."""

from dataclasses import dataclass

from django.db.models import OuterRef

from arena_site.accounts.models import Player
from arena_site.clubs.models import Club, Membership
from arena_site.fight_night.models import Pick
from arena_site.fight_night.pick_streaks import in_show_order
from arena_site.fight_night.rules.picks import POINTS_FOR_THE_SEASON
from combat.models import Hour


@dataclass(frozen=True, slots=True)
class ClubPoints:
    club: Club
    members: list[tuple[Player, int]]
    """Those who picked, with their points, best first."""

    @property
    def total(self) -> int:
        return sum(points for _member, points in self.members)


@dataclass(frozen=True, slots=True)
class PickResults:
    own: list[Pick]
    clubs: list[ClubPoints]
    points_for_the_season: int = POINTS_FOR_THE_SEASON

    @classmethod
    def load(cls, night: Hour, player: Player) -> "PickResults":
        own = Pick.objects.filter(night=night, player=player).select_related("gladiator").defer("gladiator__build_data")
        points = Pick.objects.filter(night=night, player=OuterRef("player")).totals().values("total")
        members = Membership.objects.filter(club__memberships__player=player).annotate(points=points)
        clubs: dict[Club, ClubPoints] = {}
        for each in members.filter(points__isnull=False).select_related("club", "player").order_by("-points", "pk"):
            clubs.setdefault(each.club, ClubPoints(each.club, [])).members.append((each.player, each.points))
        return cls(in_show_order(own), list(clubs.values()))

    def __bool__(self) -> bool:
        return bool(self.own or self.clubs)

    @property
    def is_settled(self) -> bool:
        return all(pick.is_settled for pick in self.own)

    @property
    def total(self) -> int:
        return sum(pick.points or 0 for pick in self.own)
