"""The sentence after a fight, which says which gift was best against that ghost, and why."""

from dataclasses import dataclass
from math import log

from arena_site.gauntlet.rules.gifts import Offer, Runner
from arena_site.gauntlet.rules.tracks import Fight
from arena_site.gauntlet.rules.wording import name_of
from combat.rules.advice import Firepower, firepower
from gladiators.rules.translation import gettext as _
from gladiators.rules.translation import gettext_noop

_HOPELESS = 0.025

_DEALS_MORE = gettext_noop(
    "%(best)s was best here, since you deal about %(with_it)s damage a round with it, and %(without)s with %(other)s."
)
_TAKES_LESS = gettext_noop(
    "%(best)s was best here, since you take about %(with_it)s damage a round with it, and %(without)s with %(other)s."
)
_LASTS_LONGER = gettext_noop(
    "%(best)s was best here, since it leaves you %(with_it)s Health, and %(other)s leaves %(without)s."
)
_HEALS = gettext_noop(
    "%(best)s was best here, since you heal %(with_it)s a round with it, against about %(without)s damage."
)
_RETRIES = gettext_noop(
    "%(best)s was best here, since this opponent dodges, and you get %(with_it)s second tries with it."
)
_SHOOTS_SOONER = gettext_noop(
    "%(best)s was best here, since you shoot sooner at Speed %(with_it)s than at the %(without)s that %(other)s leaves."
)
_BY_THE_ROLLS = gettext_noop(
    "%(best)s was best here, since more rolls of the dice end in a win with it, though %(other)s does as well on "
    "average."
)


@dataclass(frozen=True, slots=True)
class _Reason:
    weight: float
    """This is roughly the logarithm of how much it shifts the race to a knock-out."""
    sentence: str
    with_it: int = 0
    without: int = 0


def best_choices(fight: Fight) -> list[int]:
    """Returns the choices that were as good as any, best first, except that the one taken leads."""
    known = _known(fight)
    good = [choice for choice, chance in known.items() if _in_percent(chance) == _in_percent(max(known.values()))]
    return sorted(good, key=lambda choice: (choice != fight.choice, -known[choice]))


def has_a_best_gift(fight: Fight) -> bool:
    """It has none if all were as good, or if even the best had next to no chance."""
    known = _known(fight)
    return len(best_choices(fight)) < len(known) and max(known.values()) >= _HOPELESS


def verdict(before: Runner, offer: Offer, ghost: Runner, fight: Fight) -> str:
    """Sets the best gift against the one that was taken or, if that is the best, against the next best."""
    known, good = _known(fight), best_choices(fight)
    worse = [choice for choice in known if choice not in good]
    if len(known) == 1:
        return _("%(best)s was the only gift that you could take.") % {"best": name_of(offer[fight.choice])}
    if not has_a_best_gift(fight):
        return _when_none_stood_out(before.given(offer[fight.choice]), ghost, fight.chance)
    best, other = offer[good[0]], offer[max(worse, key=lambda choice: (choice == fight.choice, known[choice]))]
    reasons = _reasons(before.given(best), before.given(other), ghost)
    reason = max(reasons, key=lambda each: each.weight)
    values = {"best": name_of(best), "other": name_of(other), "with_it": reason.with_it, "without": reason.without}
    return _(reason.sentence) % values


def damage_a_round(attacker: Runner, target: Runner) -> float:
    return sum(each.damage_a_round for each in _firepower(attacker, target))


def _when_none_stood_out(runner: Runner, ghost: Runner, chance: float) -> str:
    race = {
        "dealt": max(round(damage_a_round(runner, ghost)), 1),
        "taken": max(round(damage_a_round(ghost, runner)), 1),
    }
    if _in_percent(chance) == 100:
        return _("Any gift that you could take would have done here, since you were far stronger than this ghost.")
    if chance < _HOPELESS:
        return (
            _("No gift was enough here, and with yours you deal about %(dealt)s damage a round and take %(taken)s.")
            % race
        )
    return _("No gift stood out here, since each gave about the same chance.")


def _in_percent(chance: float) -> int:
    """Gifts whose cards show the same figure are as good as each other."""
    return round(chance * 100)


def _known(fight: Fight) -> dict[int, float]:
    return {choice: chance for choice, chance in enumerate(fight.chances) if chance is not None}


def _firepower(attacker: Runner, target: Runner) -> list[Firepower]:
    return [firepower(attack, target.build) for attack in attacker.build.attacks]


def _reasons(best: Runner, other: Runner, ghost: Runner) -> list[_Reason]:
    """Lists the ways in which the best gift does better, by the rounded numbers that its sentence would give."""
    dealt = [max(round(damage_a_round(each, ghost)), 1) for each in (best, other)]
    taken = [max(round(damage_a_round(ghost, each)), 1) for each in (best, other)]
    health, healing, speed = (
        [each.level(key) for each in (best, other)] for key in ("health", "regeneration", "speed")
    )
    net_dealt = [max(each - ghost.level("regeneration"), each / 10) for each in dealt]
    net_taken = [max(each - healing[1], each / 10) for each in taken]
    healed = [max(taken[0] - each, taken[0] / 10) for each in healing]
    reasons = [
        _Reason(log(net_dealt[0] / net_dealt[1]), _DEALS_MORE, *dealt),
        _Reason(log(net_taken[1] / net_taken[0]), _TAKES_LESS, *taken),
        _Reason(log(health[0] / health[1]), _LASTS_LONGER, *health),
        _Reason(log(healed[1] / healed[0]), _HEALS, healing[0], taken[0]),
        _Reason(log(speed[0] / speed[1]) / 100, _SHOOTS_SOONER, *speed),
    ]
    if any(each.hit_chance < 1 for each in _firepower(best, ghost)):
        a_shot = dealt[0] / speed[0] / len(best.build.attacks)
        reasons.append(_Reason((best.luck - other.luck) * a_shot / ghost.level("health"), _RETRIES, best.luck))
    return [each for each in reasons if each.weight > 0] or [_Reason(0, _BY_THE_ROLLS)]
