"""The stored form of a battle's events: a format byte, then zlib-compressed JSON.

The JSON is seven columns of whole numbers, one entry an event, because like values side by side compress well.
"""

import json
import zlib
from collections.abc import Sequence
from fractions import Fraction
from math import ceil, lcm

from combat.rules.events import Event, Heal, Shot
from combat.rules.mechanics import damage_multiplier

_FORMAT = b"\x01"
_HEAL = -1  # This marks a heal in the attack column.


def encode_log(events: Sequence[Event]) -> bytes:
    ticks = lcm(*{event.time.denominator for event in events})
    rows = []
    before = 0
    for event in events:
        tick = event.time.numerator * (ticks // event.time.denominator)
        if isinstance(event, Shot):
            details = event.attack, int(event.luck), event.roll, event.damage
        else:
            details = _HEAL, 0, 0, event.amount
        rows.append((tick - before, event.fighter, *details, event.health))
        before = tick
    text = json.dumps([ticks, *zip(*rows, strict=True)], separators=(",", ":"))
    return _FORMAT + zlib.compress(text.encode())


def decode_log(stored: bytes, *, bout: bool) -> tuple[Event, ...]:
    """Reads a stored log. Only its battle knows whether it was a `bout`, with championship rounds."""
    if stored[:1] != _FORMAT:
        raise ValueError("This battle log is in an unknown format.")
    try:
        ticks, *columns = json.loads(zlib.decompress(stored[1:]))
    except zlib.error as error:
        raise ValueError("This battle log is damaged.") from error
    events: list[Event] = []
    tick, time, multiplier = 0, Fraction(0), 1
    for step, fighter, attack, luck, roll, amount, health in zip(*columns, strict=True):
        if step:
            tick += step
            time = Fraction(tick, ticks)
            multiplier = damage_multiplier(ceil(time), bout)
        if attack == _HEAL:
            events.append(Heal(time, fighter, amount, health))
        else:
            events.append(Shot(time, fighter, attack, bool(luck), roll, amount, health, multiplier))
    return tuple(events)
