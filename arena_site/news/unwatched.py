"""Which items of news would give away a fight night that their reader has still to watch."""

from datetime import datetime

from django.db.models import Q

from arena_site.hourly.last_night import HiddenNight
from arena_site.hourly.rules.milestones import MilestoneKind
from arena_site.laurels.rules.definitions import DEFINITIONS
from arena_site.news.models import Topic

_OF_ANY_GLADIATOR = (MilestoneKind.MOVED_UP, MilestoneKind.GAVE_UP)
_OF_THE_TITLES = (
    *sorted(set(MilestoneKind) - set(_OF_ANY_GLADIATOR)),
    *(Topic.SHOT_LOST, Topic.SHOT_DRAWN, Topic.BILLED, Topic.OFFERED, Topic.HUNTED),
    *(Topic.NIGHT_OVER, Topic.PICKS, Topic.SEASON, Topic.PODIUM),
)
_LAURELS_OF_BATTLES = [key for key, each in DEFINITIONS.items() if each.comes_of_a_battle]


def given_away_by(hidden: HiddenNight) -> Q:
    """Matches the items to leave out. With nothing hidden it is empty, which leaves out none."""
    if hidden.night is None:
        return Q()
    of_a_fighter = Q(topic__in=_OF_ANY_GLADIATOR, gladiator__in=hidden.fighters)
    of_a_bout = Q(params__laurel__in=_LAURELS_OF_BATTLES) & (Q(battle__in=hidden.battles) | Q(actor__in=hidden.owners))
    laurel = Q(topic=Topic.LAUREL) & (of_a_bout | Q(params__laurel="season"))
    return Q(at__gte=hidden.night.starts_at) & (Q(topic__in=_OF_THE_TITLES) | of_a_fighter | laurel)


def held_back_since(night_start: datetime) -> Q:
    """Matches, near enough for a count, the items that were left out while an earlier night was hidden."""
    return Q(at__gte=night_start, topic__in=(*_OF_THE_TITLES, Topic.LAUREL))
