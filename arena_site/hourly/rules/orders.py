"""What an owner can ask for, and the limits on it."""

from collections.abc import Mapping, Sequence
from enum import StrEnum

from arena_site.hourly.rules.roster import Roster
from combat.rules.versions import Rules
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
        return {
            Refusal.STABLE_FULL: f"A player may have {MOST_IN_ARENA} gladiators in the arena. Withdraw one first.",
            Refusal.TOO_MANY_RISING: (
                f"A player may have {MOST_RISING} gladiators on the way up. Withdraw one, or let one reach Mars."
            ),
            Refusal.HEIR_REFUSED: "Its heir was turned down, so it stays.",
            Refusal.TOO_MANY_ENTRIES: (
                f"A player may enter {MOST_ENTRIES} gladiators in any {ENTRY_WINDOW_HOURS} hours."
            ),
            Refusal.NOT_IN_ARENA: "This gladiator is not in the arena.",
            Refusal.ALREADY_ENTERED: "This gladiator has been entered already. Copy it to enter it again.",
            Refusal.BLOCKED_WORD: "One of its names has a word that this arena no longer allows. Edit it first.",
        }[self]


def entry_window_opens(hour: int) -> int:
    """The earliest hour whose entries count against an entry in this one."""
    return hour - ENTRY_WINDOW_HOURS + 1


def first_hour_with_room(entry_hours: Sequence[int]) -> int:
    """When a player who entered gladiators in these hours may enter one more."""
    return sorted(entry_hours)[-MOST_ENTRIES] + ENTRY_WINDOW_HOURS if len(entry_hours) >= MOST_ENTRIES else 0


def rising(stable: Mapping[int, int]) -> list[int]:
    """Those on the way up, given each gladiator's fights."""
    return [gladiator for gladiator, fights in stable.items() if class_by_fights(fights) is not WeightClass.MARS]


def entry_refusal(stable: Mapping[int, int], recent_entries: int, rules: Rules) -> Refusal | None:
    """`stable` has the fights of each that the player has in the arena. Neither counts the entry in question."""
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
