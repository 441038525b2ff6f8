"""A title shot that an owner may take or decline, read from the outlook that the last hour stored."""

from dataclasses import dataclass

from titles.stored_outlooks import Stored


@dataclass(frozen=True, slots=True)
class Offer:
    champion_id: int
    champions_luck: int

    @classmethod
    def to(cls, gladiator_id: int, stored: Stored | None) -> "Offer | None":
        return cls(stored["champion"], stored["luck"]) if stored and gladiator_id in stored["to"] else None
