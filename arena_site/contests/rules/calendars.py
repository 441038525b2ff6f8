"""Which twists and how many bosses each day gets.

A day stores the calendar that it opened under, so no calendar ever changes.
"""

from dataclasses import dataclass

from gladiators.rules.twists import TWISTS, Twist

_KEYS = tuple(TWISTS)
_FIRST_PUZZLE_TWISTS = ("open", "one-trick", "slow-motion", "light-blows", "healers")


@dataclass(frozen=True, slots=True)
class Calendar:
    number: int
    cup_twists: tuple[str, ...]
    puzzle_twists: tuple[str, ...]
    boss_counts: tuple[int, ...]
    """Days cycle through these numbers of bosses. The first is for day 0, which was a Thursday."""
    cups_slip: bool
    """If so, cups' twists slip by one place in each cycle, so that every twist comes on every weekday."""

    def cup_twist(self, day: int) -> Twist:
        cycle = len(self.cup_twists)
        slip = day // cycle if self.cups_slip else 0
        return TWISTS[self.cup_twists[(day + slip) % cycle]]

    def puzzle_twist_key(self, day: int) -> str:
        return self.puzzle_twists[day % len(self.puzzle_twists)]

    def boss_count(self, day: int) -> int:
        return self.boss_counts[day % len(self.boss_counts)]


ONE_BOSS = Calendar(1, _KEYS[:8], _FIRST_PUZZLE_TWISTS, (1,), cups_slip=False)
LATEST = Calendar(2, _KEYS[:14], _FIRST_PUZZLE_TWISTS + _KEYS[8:14], (3, 3, 3, 3, 1, 2, 2), cups_slip=True)
CALENDARS = {each.number: each for each in (ONE_BOSS, LATEST)}


def twist_after(key: str | None) -> Twist:
    """Returns the twist of a club's next weekly league, given that of its last."""
    return TWISTS[_KEYS[(_KEYS.index(key) + 1) % len(_KEYS) if key else 0]]
