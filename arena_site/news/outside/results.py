from dataclasses import dataclass
from enum import Enum, auto


class Outcome(Enum):
    SENT = auto()
    REFUSED = auto()
    """This message will never be taken, though others may."""
    TOLD_TO_WAIT = auto()
    FAILED = auto()
    """It may work later."""
    GONE = auto()


@dataclass(frozen=True, slots=True)
class Result:
    outcome: Outcome
    words: str
    """For the outlet's owner. It holds nothing that the other end wrote."""
    wait_seconds: float = 0
