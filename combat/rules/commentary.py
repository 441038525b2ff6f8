"""Calls a fight for the captions under the ring: each says what a beat's blows mean, briefly enough to be read."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from combat.rules.beats import Action, Beat
from combat.rules.narration import HEAVY_FROM, LIGHT_BELOW, distinct_names, grouped
from gladiators.rules.build import Build
from gladiators.rules.translation import gettext, gettext_noop

_IN_DANGER_BELOW = 0.2
"""A fighter with less than this share of its health left is said to be hanging on."""
_CLEAR_LEAD = 0.05

_FINISHES = gettext_noop("{who} finishes it with {attack}!")
_LEAVES_IN_DANGER = gettext_noop("{attack} leaves {target} hanging on, with {health} Health!")
_SURVIVES = gettext_noop("{who} misses, and {target} survives on {health} Health!")
_ROCKS = gettext_noop("{who} rocks {target} with {attack}, for {damage}!")
_STRIKES_FIRST = gettext_noop("{who} strikes first, with {attack} for {damage}.")
_TAKES_THE_LEAD = gettext_noop("{who} takes the lead with {attack}!")
_SCRATCHES = gettext_noop("{attack} barely scratches {target}.")
_LANDS = gettext_noop("{who} lands {attack} for {damage}.")
_MISSES = gettext_noop("{who} misses with {attack}.")
_MISSES_ALL = gettext_noop("{who} misses with every shot.")
_LUCK_HELPS = gettext_noop("Luck gave it a second try.")
_RECOVERS = gettext_noop("{who} heals its way out of danger!")
_ONE_DOWN = gettext_noop("{target} is down!")
_BOTH_DOWN = gettext_noop("They knock each other out!")


class Commentator:
    """`mark` is applied to every player-written name."""

    def __init__(self, builds: tuple[Build, Build], mark: Callable[[str], str] = str) -> None:
        self._full = [build.health for build in builds]
        self._names = [mark(name) for name in distinct_names(builds)]
        self._attacks = [[mark(attack.name) for attack in build.attacks] for build in builds]
        self._translated = cache(gettext)  # A battle can have a thousand beats.
        self._leader: int | None = None
        self._has_anyone_hit = False
        self._in_danger = [False, False]

    def captions(self, beats: Sequence[Beat]) -> list[str]:
        return [" ".join(self._call(beat)) for beat in beats]

    def _call(self, beat: Beat) -> Iterator[str]:
        health = beat.position.health
        if not any(health):
            yield self._translated(_BOTH_DOWN)
            return
        shares = [left / full for left, full in zip(health, self._full, strict=True)]
        leader = shares.index(max(shares)) if abs(shares[0] - shares[1]) >= _CLEAR_LEAD else self._leader
        is_opening = not self._has_anyone_hit and not all(action.hits for action in beat.actions)
        for side in sorted((0, 1), key=lambda side: not health[1 - side]):  # A finishing blow is told last.
            takes_the_lead = leader == side and self._leader == 1 - side
            sentences = list(self._sentences(side, beat.actions[side], shares, is_opening, takes_the_lead))
            yield from (self._filled(sentence, side, beat) for sentence in sentences)
        self._leader = leader
        self._has_anyone_hit |= any(action.hits for action in beat.actions)
        self._in_danger = [
            share < _IN_DANGER_BELOW * (2 if was_in_danger else 1)
            for share, was_in_danger in zip(shares, self._in_danger, strict=True)
        ]

    def _sentences(
        self, side: int, action: Action, shares: list[float], is_opening: bool, takes_the_lead: bool
    ) -> Iterator[str]:
        if self._in_danger[side] and shares[side] >= 2 * _IN_DANGER_BELOW:
            yield _RECOVERS
        if not action.shots:
            return
        left = shares[1 - side]
        if not left:
            yield from (_FINISHES, _ONE_DOWN)
            return
        if left < _IN_DANGER_BELOW:
            yield _LEAVES_IN_DANGER if action.hits else _SURVIVES
        elif not action.hits:
            yield _MISSES if len(action.shots) == 1 else _MISSES_ALL
        else:
            yield _for_a_hit(action.damage / self._full[1 - side], is_opening, takes_the_lead)
        if any(shot.luck and shot.hit for shot in action.shots):
            yield _LUCK_HELPS

    def _filled(self, sentence: str, side: int, beat: Beat) -> str:
        action = beat.actions[side]
        return self._translated(sentence).format(
            who=self._names[side],
            target=self._names[1 - side],
            attack=self._attacks[side][action.hardest_first[0].attack] if action.shots else "",
            damage=grouped(action.damage),
            health=beat.position.health[1 - side],
        )


def _for_a_hit(share_of_health: float, is_opening: bool, takes_the_lead: bool) -> str:
    if share_of_health >= HEAVY_FROM:
        return _ROCKS
    if is_opening:
        return _STRIKES_FIRST
    if takes_the_lead:
        return _TAKES_THE_LEAD
    return _SCRATCHES if share_of_health < LIGHT_BELOW else _LANDS
