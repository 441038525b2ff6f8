"""What an owner can ask for, and the limits on it."""

from collections.abc import Mapping, Sequence
from enum import StrEnum

from arena_site.hourly.rules.roster import Roster
from combat.rules.versions import Rules
from gladiators.rules.translation import gettext, gettext_noop
from titles.rules.classes import WeightClass, class_by_fights
from titles.rules.settlement import ReignChange

MOST_IN_ARENA = 10
MOST_RISING = 3
MOST_ENTRIES = 10
ENTRY_WINDOW_HOURS = 24


class Instruction(StrEnum):
    ENTER = "enter"
    WITHDRAW = "withdraw"
    TAKE_SHOTS = "take_shots"
    DECLINE_SHOTS = "decline_shots"


class Refusal(StrEnum):
    STABLE_FULL = "stable_full"
    TOO_MANY_RISING = "too_many_rising"
    TOO_MANY_ENTRIES = "too_many_entries"
    NOT_IN_ARENA = "not_in_arena"
    ALREADY_ENTERED = "already_entered"
    BLOCKED_WORD = "blocked_word"
    HEIR_REFUSED = "heir_refused"

    @property
    def message(self) -> str:
        limits = {"most": MOST_IN_ARENA, "rising": MOST_RISING, "entries": MOST_ENTRIES, "hours": ENTRY_WINDOW_HOURS}
        return gettext(_REFUSALS[self]) % limits


_REFUSALS = {
    Refusal.STABLE_FULL: gettext_noop("You may have %(most)s gladiators in the arena. Withdraw one first."),
    Refusal.TOO_MANY_RISING: gettext_noop(
        "You may have %(rising)s gladiators below Mars, the top class. Withdraw one, or let one get there."
    ),
    Refusal.HEIR_REFUSED: gettext_noop("Its heir could not enter, so it stays."),
    Refusal.TOO_MANY_ENTRIES: gettext_noop("You may enter %(entries)s gladiators in any %(hours)s hours."),
    Refusal.NOT_IN_ARENA: gettext_noop("This gladiator is not in the arena."),
    Refusal.ALREADY_ENTERED: gettext_noop("This gladiator has been entered already. Copy it to enter it again."),
    Refusal.BLOCKED_WORD: gettext_noop("One of its names has a word that this arena does not allow. Edit it first."),
}


def entry_window_opens(hour: int) -> int:
    """The earliest hour whose entries count against an entry in this one."""
    return hour - ENTRY_WINDOW_HOURS + 1


def first_hour_with_room(entry_hours: Sequence[int]) -> int:
    """Returns the first hour in which a player who entered gladiators in these hours may enter one more."""
    return sorted(entry_hours)[-MOST_ENTRIES] + ENTRY_WINDOW_HOURS if len(entry_hours) >= MOST_ENTRIES else 0


def rising(stable: Mapping[int, int]) -> list[int]:
    """Lists the gladiators that are below Mars, given each one's number of fights."""
    return [gladiator for gladiator, fights in stable.items() if class_by_fights(fights) is not WeightClass.MARS]


def entry_refusal(stable: Mapping[int, int], recent_entries: int, rules: Rules) -> Refusal | None:
    """Says why a player may not enter one more.

    `stable` has the fights of each gladiator that they have in the arena.
    """
    if rules.few_rising and len(rising(stable)) >= MOST_RISING:
        return Refusal.TOO_MANY_RISING
    if len(stable) >= MOST_IN_ARENA:
        return Refusal.STABLE_FULL
    return Refusal.TOO_MANY_ENTRIES if recent_entries >= MOST_ENTRIES else None


def carry_out(roster: Roster, instruction: Instruction, gladiator: int, owner: int | None) -> tuple[ReignChange, ...]:
    if instruction is Instruction.WITHDRAW:
        return roster.withdraw(gladiator)
    if instruction is Instruction.ENTER:
        roster.enter(gladiator, owner)
    else:
        roster.set_standing_order(gladiator, instruction is Instruction.TAKE_SHOTS)
    return ()
