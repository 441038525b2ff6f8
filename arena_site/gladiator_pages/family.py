"""A gladiator's family: its forebears, itself and its heirs."""

from dataclasses import dataclass, field

from django.db.models import Exists, F, OuterRef, Q

from gladiators.models import Gladiator
from titles.rules.classes import CLASSES, WeightClass


@dataclass(slots=True)
class Generation:
    gladiator: Gladiator
    number: int
    founder_id: int
    titles_held: set[str] = field(default_factory=set)

    @property
    def honors(self) -> list[tuple[WeightClass, bool]]:
        """Each class whose title it has held, and whether it earned the belt."""
        held = [each for each in CLASSES if each in self.titles_held]
        return [(each, each in self.gladiator.honors.belt_classes) for each in held]


def has_heirs() -> Exists:
    """Asks whether a gladiator has an heir. A draft is private, so only heirs that have entered count."""
    return Exists(Gladiator.objects.entered().filter(heir_of=OuterRef("pk")))


def family_of(gladiator: Gladiator, has_an_heir: bool) -> list[Generation]:
    """Returns the family in order of entry. For a gladiator that has none, it is empty and costs no query."""
    if not (gladiator.heir_of_id or has_an_heir):
        return []
    kin = Gladiator.objects.entered().filter(Q(heir_of__isnull=False) | has_heirs(), owner=gladiator.owner_id)
    rows = kin.select_related("record", "honors").defer("build_data").annotate(title=F("reigns__weight_class"))
    found: dict[int, Generation] = {}
    for row in rows.order_by("record__entry").distinct():
        forebear = found.get(row.heir_of_id or 0)
        number, founder_id = (forebear.number + 1, forebear.founder_id) if forebear else (1, row.pk)
        found.setdefault(row.pk, Generation(row, number, founder_id)).titles_held.add(row.title)
    return [each for each in found.values() if each.founder_id == found[gladiator.pk].founder_id]
