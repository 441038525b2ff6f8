"""The coming night as every player's home page and the line-up need it. It is loaded once an edition."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar, cast

from django.core.cache import caches
from django.core.cache.utils import make_template_fragment_key
from django.db.models import Q

from arena_site.fight_night.coming_fights import in_the_lineup, may_pick
from arena_site.fight_night.models import Pick
from arena_site.hourly.status import ArenaStatus
from combat.models import Battle
from combat.rules.meetings import Kind
from combat.rules.plans import Plan
from titles.championships import Championship, Corner, championships

Value = TypeVar("Value")

PAST_PLANS_SHOWN = 4
_KEPT_SECONDS = 60


@dataclass(frozen=True, slots=True)
class ComingNight:
    titles: list[Championship]
    lineup: list[Championship]

    @classmethod
    def load(cls, arena: ArenaStatus) -> "ComingNight":
        titles = championships(schedule=arena.schedule)
        return cls(titles, in_the_lineup(titles, arena.leavers))

    @classmethod
    def cached(cls, arena: ArenaStatus) -> "ComingNight":
        return _for_the_edition("coming_night", arena, lambda: cls.load(arena))

    @property
    def idle(self) -> list[Championship]:
        return [title for title in self.titles if title not in self.lineup]

    def past_plans(self, arena: ArenaStatus) -> dict[int, list[Plan]]:
        """Maps each owner in the line-up to the plans that their gladiators have fought with, latest first."""
        return _for_the_edition("past_plans", arena, self._load_past_plans)

    def has_a_gladiator_of(self, player_id: int) -> bool:
        return any(each.owner_id == player_id for title in self.lineup for each in title.next_fighters)

    def picks_of(self, player_id: int) -> list["PickState"]:
        """Says how the player stands with each fight that they may pick."""
        open_to_them = [title for title in self.lineup if may_pick(player_id, title)]
        picks = (
            {each.weight_class: each for each in Pick.objects.waiting().filter(player=player_id)}
            if open_to_them
            else {}
        )
        return [PickState(title, picks.get(title.weight_class)) for title in open_to_them]

    def _load_past_plans(self) -> dict[int, list[Plan]]:
        owners = {each.owner_id for title in self.lineup for each in title.next_fighters if each.owner_id}
        theirs = Battle.objects.filter(Q(first__owner__in=owners) | Q(second__owner__in=owners), kind=Kind.TITLE)
        rows = theirs.filter(plans__isnull=False).order_by("-pk").values_list("first__owner", "second__owner", "plans")
        found: dict[int, list[Plan]] = {owner: [] for owner in owners}
        for first_owner, second_owner, plans in rows:
            for owner, plan in zip((first_owner, second_owner), plans or (), strict=True):
                if owner in found and len(found[owner]) < PAST_PLANS_SHOWN:
                    found[owner].append(Plan.from_data(plan))
        return found


@dataclass(frozen=True, slots=True)
class PickState:
    title: Championship
    pick: Pick | None
    """The player's pick in this class, which may be of a fight that is now off."""

    @property
    def picked(self) -> Corner | None:
        corners = {corner.gladiator.pk: corner for corner in self.title.corners}
        if self.pick and self.pick.opponent_id in corners:
            return corners.get(self.pick.gladiator_id)
        return None

    @property
    def is_overtaken(self) -> bool:
        return self.pick is not None and self.picked is None


def _for_the_edition(name: str, arena: ArenaStatus, load: Callable[[], Value]) -> Value:
    key = make_template_fragment_key(name, [arena.stamp])
    return cast(Value, caches["template_fragments"].get_or_set(key, load, _KEPT_SECONDS))
