"""Ready-made builds that were tuned for a twist, where reshaping the usual ones leaves them merely legal."""

from typing import NamedTuple


class Tuning(NamedTuple):
    """All attacks have the same levels, and so do both dodges and all three armors. Health takes the rest."""

    attacks: int
    speed: int
    accuracy: int
    power: int
    dodge: int
    armor: int
    regeneration: int


# The keys are a twist's and then a style's. A style that a twist leaves nothing of is left out.
TUNINGS = {
    "stand-and-deliver": {
        "all-rounder": Tuning(2, 5, 1, 56, 0, 11, 0),
        "heavy-hitter": Tuning(2, 5, 1, 60, 0, 9, 0),
        "blur": Tuning(2, 8, 1, 39, 0, 12, 0),
        "fortress": Tuning(2, 5, 1, 44, 0, 27, 2),
        "arsenal": Tuning(5, 4, 1, 39, 0, 17, 0),
        "survivor": Tuning(2, 4, 1, 54, 0, 14, 30),
    },
    "blitz": {
        "all-rounder": Tuning(2, 8, 14, 25, 11, 10, 0),
        "heavy-hitter": Tuning(2, 8, 12, 32, 6, 8, 0),
        "blur": Tuning(2, 8, 12, 35, 8, 4, 0),
        "fortress": Tuning(2, 8, 9, 20, 7, 23, 30),
        "dancer": Tuning(2, 8, 8, 23, 19, 11, 24),
        "arsenal": Tuning(3, 8, 8, 22, 8, 13, 6),
        "survivor": Tuning(2, 8, 11, 16, 13, 15, 40),
    },
    "wild-swings": {
        "all-rounder": Tuning(2, 4, 5, 48, 11, 9, 4),
        "heavy-hitter": Tuning(2, 4, 5, 61, 10, 7, 0),
        "blur": Tuning(2, 8, 5, 43, 14, 4, 0),
        "fortress": Tuning(2, 4, 5, 43, 9, 27, 16),
        "dancer": Tuning(2, 4, 5, 41, 28, 10, 6),
        "arsenal": Tuning(5, 4, 5, 31, 14, 12, 0),
        "survivor": Tuning(2, 3, 5, 43, 14, 11, 42),
    },
    "heavy-hands": {
        "all-rounder": Tuning(2, 3, 12, 50, 11, 8, 4),
        "heavy-hitter": Tuning(2, 3, 12, 61, 7, 8, 0),
        "blur": Tuning(2, 5, 15, 50, 8, 4, 0),
        "fortress": Tuning(2, 3, 9, 50, 5, 24, 0),
        "dancer": Tuning(2, 3, 12, 50, 27, 8, 0),
        "arsenal": Tuning(3, 3, 8, 50, 8, 13, 6),
        "survivor": Tuning(2, 4, 11, 50, 10, 11, 28),
    },
    "arsenal": {
        "all-rounder": Tuning(4, 4, 10, 33, 11, 9, 0),
        "heavy-hitter": Tuning(4, 3, 10, 42, 10, 8, 0),
        "blur": Tuning(4, 5, 9, 29, 10, 9, 0),
        "fortress": Tuning(4, 3, 10, 29, 10, 21, 14),
        "dancer": Tuning(4, 3, 10, 27, 21, 12, 28),
        "arsenal": Tuning(5, 4, 10, 31, 8, 13, 0),
        "survivor": Tuning(4, 3, 9, 29, 14, 12, 42),
    },
}
