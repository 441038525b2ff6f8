"""Closes picks as a night begins, and scores them once it is over. Any number of workers may do it."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Max
from django.dispatch import receiver

from arena_site.fight_night.models import Pick
from arena_site.fight_night.rules.picks import points_for
from arena_site.hourly.signals import night_began
from combat.models import Battle, Hour
from combat.rules.events import Outcome
from combat.rules.meetings import Kind

_ROWS_AT_ONCE = 200


@receiver(night_began)
def close_picks(hour: Hour, **_: object) -> None:
    Pick.objects.waiting().update(night=hour)


def score_picks() -> int:
    """Scores the picks of every finished night, and returns the last hour that this covers.

    The news, the season and laurels each call it and read no further, so none can miss a night's points.
    """
    last: int = Hour.objects.filter(finished=True).aggregate(last=Max("number"))["last"] or 0
    due = Pick.objects.filter(is_settled=False, night__lte=last)
    for night in list(due.order_by("night_id").values_list("night", flat=True).distinct()):
        with transaction.atomic():
            picks, fights = list(due.filter(night=night).order_by("pk").select_for_update()), title_fights_of(night)
            for pick in picks:
                pick.battle_id, pick.points = settlement_of(pick, fights)
                pick.is_settled = True
            Pick.objects.bulk_update(picks, ["battle", "points", "is_settled"], batch_size=_ROWS_AT_ONCE)
    return last


def title_fights_of(night: int) -> list[Battle]:
    return list(Battle.objects.filter(hour=night, kind=Kind.TITLE).defer("log"))


def settlement_of(pick: Pick, title_fights: Iterable[Battle]) -> tuple[int | None, int | None]:
    """Returns the id of the battle that a pick was of, if it was fought, and the pick's points, unless it is void."""
    for battle in title_fights:
        fighters = battle.first_id, battle.second_id
        if battle.weight_class == pick.weight_class and set(fighters) == {pick.gladiator_id, pick.opponent_id}:
            chances = battle.first_chance, battle.second_chance
            return battle.pk, points_for(fighters.index(pick.gladiator_id), chances, Outcome(battle.outcome))
    return None, None
