"""What an owner can ask for, and the limits on it."""

from collections.abc import Sequence
from enum import StrEnum

from arena_site.hourly.rules.roster import Roster
from titles.rules.settlement import ReignChange

MOST_IN_ARENA = 10
MOST_ENTRIES = 10
ENTRY_WINDOW_HOURS = 24


class Instruction(StrEnum):
    ENTER = "enter"
    WITHDRAW = "withdraw"
    TAKE_SHOTS = "take_shots"
    DECLINE_SHOTS = "decline_shots"


class Refusal(StrEnum):
    STABLE_FULL = "stable_full"
    TOO_MANY_ENTRIES = "too_many_entries"
    NOT_IN_ARENA = "not_in_arena"
    ALREADY_ENTERED = "already_entered"
    BLOCKED_WORD = "blocked_word"

    @property
    def message(self) -> str:
        return {
            Refusal.STABLE_FULL: f"A player may have {MOST_IN_ARENA} gladiators in the arena. Withdraw one first.",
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


def entry_refusal(in_arena: int, recent_entries: int) -> Refusal | None:
    """Both counts are the player's, without the entry in question."""
    if in_arena >= MOST_IN_ARENA:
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
