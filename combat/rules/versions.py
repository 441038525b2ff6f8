"""The versions of the rules. Each is a value that says how it differs, and code asks it, never its number."""

from dataclasses import dataclass, replace

from combat.rules.meetings import Kind


@dataclass(frozen=True, slots=True)
class Rules:
    number: int
    championship_rounds: bool = False
    """Damage doubles in each late round of a bout, so that two survivors cannot jam a title."""
    main_events: bool = False
    """The classes take turns to fight for their titles, so that a reign lasts until its owner looks."""
    mars_by_form: bool = False
    """Mars counts recent wins. It has no end, so by career wins it would belong to the oldest."""
    regular_hunters: bool = False
    """Every so often the house enters a build made to beat the players' best."""
    text_in_beats: bool = False
    """A log as text calls a fall once, after every shot of that moment. Released texts stay as they were."""
    rest: bool = False
    """An ordinary battle needs both fighters to be ready, so that a career lasts a week or two."""
    fight_nights: bool = False
    """Every title fight waits for one hour of the day, which friends can watch together."""
    house_stands_aside: bool = False
    """The house does not contend for a title that it holds."""
    small_house: bool = False
    """The house has few rookies, so that players come to know them."""
    champion_hunters: bool = False
    """The house enters one build made to beat each player's champion."""
    few_rising: bool = False
    """A player has only a few gladiators below Mars, so that one good idea pays better than ten copies."""
    plans: bool = False
    """Each side of a title fight has a secret plan, so that an owner has someone to outguess."""

    def has_plans(self, kind: Kind) -> bool:
        return self.plans and kind is Kind.TITLE

    def has_championship_rounds(self, kind: Kind) -> bool:
        return self.championship_rounds and kind is not Kind.ORDINARY


VERSION_1 = Rules(1)
VERSION_2 = Rules(
    2, championship_rounds=True, main_events=True, mars_by_form=True, regular_hunters=True, text_in_beats=True
)
VERSION_3 = replace(
    VERSION_2,
    number=3,
    main_events=False,
    regular_hunters=False,
    rest=True,
    fight_nights=True,
    house_stands_aside=True,
    small_house=True,
    champion_hunters=True,
    few_rising=True,
)
VERSION_4 = replace(VERSION_3, number=4, plans=True)
VERSIONS = {rules.number: rules for rules in (VERSION_1, VERSION_2, VERSION_3, VERSION_4)}
LATEST = VERSIONS[max(VERSIONS)]


class UnknownVersion(LookupError):
    def __init__(self, number: int) -> None:
        super().__init__(
            f"This needs version {number} of the rules, and this copy of The Arena knows versions 1 to {LATEST.number}."
        )


def rules_numbered(number: int) -> Rules:
    if number not in VERSIONS:
        raise UnknownVersion(number)
    return VERSIONS[number]


def oldest_for(bout: bool, has_plans: bool = False) -> Rules:
    """The version that a battle outside the arena is stamped with: the first that could have fought it."""
    able = (rules for rules in VERSIONS.values() if rules.championship_rounds or not bout)
    return next(rules for rules in able if rules.plans or not has_plans)
