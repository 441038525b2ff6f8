"""The signs that a watcher can hold up."""

from enum import StrEnum

from gladiators.rules.translation import gettext, gettext_noop

MOST_CHEERS = 5
"""A player may cheer this many times in one fight."""


class Sign(StrEnum):
    """The values are stored, so they never change."""

    GO = "go"
    WOW = "wow"
    OUCH = "ouch"
    HA = "ha"
    NO = "no"
    BRAVO = "bravo"

    @property
    def label(self) -> str:
        return gettext(_LABELS[self])


_LABELS = {
    # Translators: These six are shouted by the crowd at a fight. Each must be very short.
    Sign.GO: gettext_noop("Go!"),
    Sign.WOW: gettext_noop("Wow!"),
    Sign.OUCH: gettext_noop("Ouch!"),
    Sign.HA: gettext_noop("Ha!"),
    Sign.NO: gettext_noop("No!"),
    Sign.BRAVO: gettext_noop("Bravo!"),
}
