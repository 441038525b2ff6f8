"""A battle as it is watched. All that happens at one moment is one beat, and each beat is given its time."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil

from combat.rules.analysis import moments
from combat.rules.events import BattleReport, Heal, Shot
from combat.rules.odds import Position
from gladiators.rules.build import Build

LONGEST_FIGHT_MS = 24_000
"""With the introduction and a slow turning point, a replay of this length ends within 30 seconds."""

_PLAIN_MS, _FOR_DRAMA_MS, _FINISH_MS = 750, 750, 2400
_CRUSHING = 0.35
"""A blow that takes this share of full health is as big as any is shown."""


@dataclass(frozen=True, slots=True)
class Action:
    """One fighter's part in a beat."""

    shots: tuple[Shot, ...]
    healed: int
    opponents_full_health: int

    @property
    def hits(self) -> int:
        return sum(shot.hit for shot in self.shots)

    @property
    def damage(self) -> int:
        return sum(shot.damage for shot in self.shots)

    @property
    def dice(self) -> int:
        return sum(shot.luck for shot in self.shots)

    @property
    def force(self) -> float:
        """How hard the blow is shown, from 0 to 1."""
        return min(self.damage / self.opponents_full_health / _CRUSHING, 1)

    @property
    def hardest_first(self) -> list[Shot]:
        return sorted(self.shots, key=lambda shot: -shot.damage)


@dataclass(frozen=True, slots=True)
class Beat:
    events: int
    """The number of events that have happened by the end of this beat."""
    position: Position
    actions: tuple[Action, Action]

    @property
    def round(self) -> int:
        return ceil(self.position.time)

    @property
    def multiplier(self) -> int:
        return max((shot.multiplier for action in self.actions for shot in action.shots), default=1)

    @property
    def drama(self) -> float:
        """How much time the beat deserves, from 0 to 1."""
        return min(max(action.force + 0.4 * bool(action.dice) for action in self.actions), 1)


def beats_of(builds: tuple[Build, Build], luck: tuple[int, int], report: BattleReport) -> list[Beat]:
    def action(side: int, events: Sequence[Shot | Heal]) -> Action:
        own = [event for event in events if event.fighter == side]
        shots = tuple(event for event in own if isinstance(event, Shot))
        return Action(shots, sum(event.amount for event in own if isinstance(event, Heal)), builds[1 - side].health)

    beats = []
    for before, after in pairwise(moments(builds, luck, report)):
        events = report.events[before.events : after.events]
        beats.append(Beat(after.events, after.position, (action(0, events), action(1, events))))
    return beats


def pace(beats: Sequence[Beat]) -> list[int]:
    """Returns each beat's milliseconds. The finish and the biggest blows keep theirs, and the others share the rest."""
    wanted = [_PLAIN_MS + _FOR_DRAMA_MS * beat.drama for beat in beats[:-1]] + [_FINISH_MS]
    kept, spent = set(), 0.0
    for index in sorted(range(len(beats)), key=lambda index: (-wanted[index], -index)):
        if spent + wanted[index] > LONGEST_FIGHT_MS / 2:
            break
        kept.add(index)
        spent += wanted[index]
    haste = min((LONGEST_FIGHT_MS - spent) / max(sum(wanted) - spent, 1), 1)
    return [int(ms if index in kept else ms * haste) for index, ms in enumerate(wanted)]
