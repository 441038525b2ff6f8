"""A title shot that is its owner's to take or decline, as the last hour's outlook has it."""

from dataclasses import dataclass

from django.db.models import OuterRef, Subquery

from titles.models import Title
from titles.outlooks import Stored


@dataclass(frozen=True, slots=True)
class Offer:
    champion_id: int
    champions_luck: int

    @classmethod
    def to(cls, gladiator_id: int, stored: Stored | None) -> "Offer | None":
        return cls(stored["champion"], stored["luck"]) if stored and gladiator_id in stored["to"] else None


def offer_in_class(column: str) -> Subquery:
    """For a query whose rows name a class in this column."""
    return Subquery(Title.objects.filter(pk=OuterRef(column)).values("outlook__offer"))
