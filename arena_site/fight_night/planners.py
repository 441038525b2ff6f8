"""What an owner is shown to choose a plan by. It names no best plan, since the choice is a guess at the other's."""

from dataclasses import dataclass

from arena_site.fight_night.coming_fights import opponents_of
from arena_site.fight_night.coming_night import ComingNight
from arena_site.hourly.models import SealedPlan
from arena_site.hourly.status import ArenaStatus
from combat.rules.plan_odds import plan_odds
from combat.rules.plans import GUARD_LEVELS, Choice, Plan, armor_of
from gladiators.models import Gladiator
from gladiators.rules.build import AttackType
from titles.championships import Championship


@dataclass(frozen=True, slots=True)
class Opponent:
    gladiator: Gladiator
    past_plans: list[Plan]
    """Its owner's, latest first."""


@dataclass(frozen=True, slots=True)
class Option:
    attack_type: AttackType
    armor: list[int]
    """For a strike, each possible opponent's. For a guard, the gladiator's own."""
    is_chosen: bool


@dataclass(frozen=True, slots=True)
class Planner:
    gladiator: Gladiator
    sealed: SealedPlan | None
    title: Championship | None = None
    """It is None for a gladiator that has left the line-up with a plan still sealed."""
    opponents: tuple[Opponent, ...] = ()
    guard_levels: int = GUARD_LEVELS

    @property
    def choice(self) -> Choice:
        return self.sealed.choice if self.sealed else Choice()

    @property
    def must_win_a_dispute(self) -> bool:
        return (
            self.title is not None
            and self.gladiator in self.title.next_fighters[:-1]
            and len(self.title.next_fighters) > 2
        )

    @property
    def has_a_new_opponent(self) -> bool:
        return self.sealed is not None and any(
            each.gladiator.pk not in self.sealed.opponents for each in self.opponents
        )

    @property
    def is_done(self) -> bool:
        return self.choice.is_whole and not self.has_a_new_opponent

    @property
    def strikes(self) -> list[Option]:
        return _options([each.gladiator for each in self.opponents], self.choice.strike)

    @property
    def guards(self) -> list[Option]:
        return _options([self.gladiator], self.choice.guard)

    @property
    def chance_range(self) -> tuple[float, float] | None:
        """The least and the greatest chance to win, over all that is still open."""
        if self.title is None:
            return None
        own, luck_of = self.gladiator, self.title.luck_of
        ends = [
            end
            for other in (each.gladiator for each in self.opponents)
            for end in plan_odds(own.build, other.build, (luck_of(own), luck_of(other))).range_for(self.choice)
        ]
        return min(ends), max(ends)


def planners_for(player_id: int, coming: ComingNight, arena: ArenaStatus) -> list[Planner]:
    """Returns one for each of the player's gladiators in the line-up, and then one for each other sealed plan."""
    unspent = SealedPlan.objects.unspent().filter(gladiator__owner=player_id).select_related("gladiator")
    sealed = {plan.gladiator_id: plan for plan in unspent.order_by("pk")}
    planners = [
        Planner(own, sealed.pop(own.pk, None), title, _opponents(own, title, coming.past_plans(arena)))
        for title in (coming.lineup if arena.rules.plans else ())
        for own in title.next_fighters
        if own.owner_id == player_id
    ]
    return planners + [Planner(plan.gladiator, plan) for plan in sealed.values()]


def _opponents(own: Gladiator, title: Championship, past_plans: dict[int, list[Plan]]) -> tuple[Opponent, ...]:
    return tuple(Opponent(each, past_plans.get(each.owner_id or 0, [])) for each in opponents_of(own, title))


def _options(gladiators: list[Gladiator], chosen: AttackType | None) -> list[Option]:
    return [Option(kind, [armor_of(each.build, kind) for each in gladiators], kind is chosen) for kind in AttackType]
