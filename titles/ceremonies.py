from combat.models import Battle
from combat.rules.meetings import Kind
from combat.staging import Ceremony, Stakes
from titles.models import Reign
from titles.rules.classes import WeightClass


def stakes_of(battle: Battle) -> Stakes:
    if battle.kind != Kind.TITLE:
        return Stakes()
    fighters = battle.first_id, battle.second_id
    reigns = Reign.objects.filter(gladiator__in=fighters, weight_class=battle.weight_class, won_in__lte=battle.pk)
    reigns_then = [each for each in reigns if each.ended_in_id is None or each.ended_in_id >= battle.hour_id]
    holder = next((each.gladiator_id for each in reigns_then if each.won_in_id != battle.pk), None)
    first, second = ("Champion" if each == holder else "Challenger" if holder else "Contender" for each in fighters)
    return Stakes((first, second), _ceremony(battle, reigns_then))


def _ceremony(battle: Battle, reigns: list[Reign]) -> Ceremony | None:
    if battle.winner is None:
        return None
    side, title = int(battle.winner == battle.second), WeightClass(battle.weight_class)
    if any(each.belt_won_in_id == battle.pk for each in reigns):
        return Ceremony("belt", side, f"The {title.label} belt, for life!", f"belts/{title}.svg")
    if any(each.won_in_id == battle.pk for each in reigns):
        return Ceremony("title", side, f"New {title.label} champion!", "trophies/crown.svg")
    return Ceremony("defense", side, f"Still {title.label} champion!")
