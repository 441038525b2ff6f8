"""The other watchers of a title fight, as one reader may see them: friends by name, and anyone else counted."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, TypeVar

from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, Value, When

from arena_site.clubs.models import Membership
from arena_site.fight_night.models import Cheer, Pick
from arena_site.fight_night.rules.cheers import MOST_CHEERS
from combat.models import Battle

Row = TypeVar("Row", Pick, Cheer)

_MOST_PICKERS_NAMED = 4


@dataclass(frozen=True, slots=True)
class Backers:
    """Those who picked one fighter."""

    names: list[str]
    others: int


def backers_of(battle: Battle, reader_id: int | None) -> list[Backers]:
    """Returns those of the first fighter, and those of the second."""
    rows = _named_for(Pick.objects.of_battle(battle), battle, reader_id).values_list("gladiator", "name")
    counts = list(rows.annotate(Count("pk")).order_by("name"))
    found = []
    for fighter in battle.first_id, battle.second_id:
        theirs = Counter({name: count for gladiator, name, count in counts if gladiator == fighter})
        names = list(filter(None, theirs))[:_MOST_PICKERS_NAMED]
        found.append(Backers(names, theirs.total() - len(names)))
    return found


def cheers_data(battle: Battle, reader_id: int | None) -> dict[str, Any]:
    """Returns a fight's cheers for `cheers.js`, with those that are alike counted together."""
    rows = _named_for(Cheer.objects.filter(battle=battle), battle, reader_id).values("event", "sign", "name")
    counted = rows.annotate(count=Count("pk"), own=Count("pk", filter=Q(player=reader_id or 0)))
    cheers = list(counted.order_by("event", "sign", "name"))
    return {"cheers": cheers, "left": MOST_CHEERS - sum(each["own"] for each in cheers)}


def _named_for(rows: QuerySet[Row], battle: Battle, reader_id: int | None) -> QuerySet[Any]:
    """Gives each row its player's `name`, which is empty if the reader may not see it."""
    if reader_id is None:
        return rows.annotate(name=Value(""))
    may_see = Q(player__has_left=False)
    if reader_id not in (battle.first.owner_id, battle.second.owner_id):
        shared = Membership.objects.filter(player=OuterRef("player"), club__memberships__player=reader_id)
        may_see &= Q(player=reader_id) | Q(Exists(shared))
    return rows.annotate(name=Case(When(may_see, then=F("player__username")), default=Value("")))
