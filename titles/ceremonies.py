"""Works out what was at stake in a stored title fight, and what its winner is shown to have won."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from combat.ceremonies import Ceremony, Stakes
from combat.models import Battle
from combat.rules.meetings import Kind
from titles.models import Reign
from titles.rules.classes import WeightClass
from titles.rules.settlement import Ending


def stakes_of(battle: Battle) -> Stakes:
    return stakes_of_each([battle])[0]


def stakes_of_each(battles: Sequence[Battle]) -> list[Stakes]:
    fighters = [pk for each in battles if each.kind == Kind.TITLE for pk in (each.first_id, each.second_id)]
    reigns = list(Reign.objects.filter(gladiator__in=fighters))
    return [_stakes(each, reigns) if each.kind == Kind.TITLE else Stakes() for each in battles]


def _stakes(battle: Battle, reigns: Iterable[Reign]) -> Stakes:
    fighters = battle.first_id, battle.second_id
    reigns_then = [
        each
        for each in reigns
        if each.gladiator_id in fighters and each.weight_class == battle.weight_class and each.won_in_id <= battle.pk
        if each.ended_in_id is None or each.ended_in_id >= battle.hour_id
    ]
    holder = next((each.gladiator_id for each in reigns_then if each.won_in_id != battle.pk), None)
    first, second = (_("Champion") if each == holder else _("Challenger") for each in fighters)
    return Stakes((first, second), _ceremony(battle, reigns_then))


def _ceremony(battle: Battle, reigns: list[Reign]) -> Ceremony | None:
    if battle.winner is None:
        return None
    side, title = int(battle.winner == battle.second), WeightClass(battle.weight_class)
    named = {"name": title.label}
    has_retired = any(each.last_battle_id == battle.pk and each.ending == Ending.RETIRED for each in reigns)
    aftermath = _("The winner moves up a class, and leaves the title free.") if has_retired else ""
    if any(each.belt_won_in_id == battle.pk for each in reigns):
        return Ceremony("belt", side, _("The %(name)s belt, for life!") % named, f"belts/{title}.svg", aftermath)
    if any(each.won_in_id == battle.pk for each in reigns):
        return Ceremony("title", side, _("New %(name)s champion!") % named, "trophies/crown.svg", aftermath)
    return Ceremony("defense", side, _("Still %(name)s champion!") % named, aftermath=aftermath)
