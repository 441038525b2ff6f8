"""What the show adds to a title fight's replay: the walk-in before it and, afterwards, what the reader had at stake."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet

from arena_site.fight_night.audience import Backers, backers_of
from arena_site.fight_night.models import Pick
from arena_site.fight_night.pick_scoring import settlement_of
from combat.models import Appearance, Battle
from combat.rules.events import Result
from combat.rules.plan_odds import plan_odds
from combat.rules.plans import Plan
from gladiators.models import Gladiator
from gladiators.rules.build import AttackType


@dataclass(frozen=True, slots=True)
class Side:
    gladiator: Gladiator
    backers: Backers
    plan: Plan | None
    has_the_right_guard: bool


@dataclass(frozen=True, slots=True)
class HeadToHead:
    """Wins for the first side and the second, in their earlier battles."""

    first: int
    second: int
    draws: int

    def __bool__(self) -> bool:
        return bool(self.first or self.second or self.draws)


@dataclass(frozen=True, slots=True)
class Alternative:
    chance: float
    was_played: bool


@dataclass(frozen=True, slots=True)
class TitleFight:
    sides: list[Side]
    between_gladiators: HeadToHead
    between_players: HeadToHead | None
    """It is None unless both gladiators are players'."""
    alternatives: dict[AttackType, list[Alternative]] | None
    """For an owner: each strike's chances, by guard, against the plan that was played."""
    own_pick: Pick | None

    @classmethod
    def load(cls, battle: Battle, reader_id: int | None) -> "TitleFight":
        fighters, plans = (battle.first, battle.second), battle.played_plans
        sides = [
            Side(
                fighters[side],
                backers,
                plans[side] if plans else None,
                bool(plans and plans[side].stops(plans[1 - side])),
            )
            for side, backers in enumerate(backers_of(battle, reader_id))
        ]
        owners = [each.owner_id for each in fighters]
        if reader_id and reader_id in owners:
            return cls(sides, *_head_to_head(battle), _alternatives(battle, owners.index(reader_id)), None)
        return cls(sides, *_head_to_head(battle), None, _pick_by(reader_id, battle) if reader_id else None)


def _head_to_head(battle: Battle) -> tuple[HeadToHead, HeadToHead | None]:
    def stable_of(fighter: Gladiator) -> QuerySet[Gladiator]:
        return Gladiator.objects.filter(Q(owner=fighter.owner_id) if fighter.owner_id else Q(pk=fighter.pk))

    def record(results: Counter[str]) -> HeadToHead:
        return HeadToHead(results[Result.WIN], results[Result.LOSS], results[Result.DRAW])

    earlier = Appearance.objects.filter(
        gladiator__in=stable_of(battle.first), opponent__in=stable_of(battle.second), battle__lt=battle.pk
    )
    of_these_two, of_any = Counter[str](), Counter[str]()
    for gladiator, opponent, result, count in earlier.values_list("gladiator", "opponent", "result").annotate(
        Count("battle")
    ):
        of_any[result] += count
        if (gladiator, opponent) == (battle.first_id, battle.second_id):
            of_these_two[result] += count
    return record(of_these_two), record(of_any) if battle.first.owner_id and battle.second.owner_id else None


def _alternatives(battle: Battle, side: int) -> dict[AttackType, list[Alternative]] | None:
    if not (plans := battle.played_plans):
        return None
    odds, played = plan_odds(battle.first.build, battle.second.build, battle.luck), plans[side]

    def alternative(plan: Plan) -> Alternative:
        chance = odds.under(plans[0], plan).second if side else odds.under(plan, plans[1]).first
        return Alternative(chance, (plan.strike, plan.guard) == (played.strike, played.guard))

    return {strike: [alternative(Plan(strike, guard)) for guard in AttackType] for strike in AttackType}


def _pick_by(reader_id: int, battle: Battle) -> Pick | None:
    """Works out its points, since the reader may be watching before the worker has stored them."""
    if pick := Pick.objects.of_battle(battle).filter(player=reader_id).first():
        _battle, pick.points = settlement_of(pick, [battle])
    return pick
