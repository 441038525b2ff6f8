from django.db.models import Q

from combat.models import Battle
from combat.rules.meetings import Kind
from combat.staging import Ceremony
from titles.models import Reign
from titles.rules.classes import WeightClass


def ceremony_after(battle: Battle) -> Ceremony | None:
    winner = battle.winner
    if battle.kind != Kind.TITLE or winner is None:
        return None
    side, title = int(winner == battle.second), WeightClass(battle.weight_class)
    reign = Reign.objects.filter(Q(won_in=battle) | Q(belt_won_in=battle), gladiator=winner).first()
    if reign is None:
        return Ceremony("defense", side, f"Still {title.label} champion!")
    if reign.belt_won_in_id == battle.pk:
        return Ceremony("belt", side, f"The {title.label} belt, for life!", f"belts/{title}.svg")
    return Ceremony("title", side, f"New {title.label} champion!", "trophies/crown.svg")
