"""The signal that tells other apps of an hour, inside the transaction that stores it."""

from django.dispatch import Signal

night_began = Signal()
"""It is sent with the `hour` of a fight night as it is created, while the arena's row is held."""
