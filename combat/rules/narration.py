"""Tells a battle in the reader's language, for the log on a replay's page."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from math import ceil
from random import Random

from combat.rules.events import BattleReport, Event, Heal, Outcome, Shot
from gladiators.rules.build import ARMOR_TRAIT, TRAITS, AttackClass, Build
from gladiators.rules.translation import gettext as _
from gladiators.rules.translation import gettext_noop, number_format

CORNERS = ("red", "blue")

# Translators: The sentences of each group say the same thing, and are picked at random for variety.
_OPENINGS = {
    AttackClass.PHYSICAL: (
        gettext_noop("{who} swings in with {attack}."),
        gettext_noop("{who} lets fly with {attack}."),
        gettext_noop("{who} hurls {attack}."),
        gettext_noop("{who} unleashes {attack}."),
    ),
    AttackClass.MENTAL: (
        gettext_noop("{who} concentrates on {attack}."),
        gettext_noop("{who} sends out {attack}."),
        gettext_noop("{who} conjures {attack}."),
        gettext_noop("{who} summons {attack}."),
    ),
}
_MISSES = {
    AttackClass.PHYSICAL: (gettext_noop("{target} dodges."), gettext_noop("{target} dodges with room to spare.")),
    AttackClass.MENTAL: (gettext_noop("{target} deflects it."), gettext_noop("{target} calmly deflects it.")),
}
_LIGHT_HITS = (gettext_noop("It grazes {target} for {damage}."), gettext_noop("It stings {target} for {damage}."))
_HITS = (gettext_noop("It hits {target} for {damage}."), gettext_noop("It catches {target} for {damage}."))
_HEAVY_HITS = (gettext_noop("It slams {target} for {damage}."), gettext_noop("It hammers {target} for {damage}."))
_ARMOR = (gettext_noop("{armor} stopped {stopped}."), gettext_noop("{armor} soaked up {stopped}."))
_HEALS = (
    gettext_noop("{who} heals {amount}, up to {health}."),
    gettext_noop("{who} recovers {amount}, up to {health}."),
)

_SECOND_TRY = gettext_noop("It misses, and a Luck die gives it a second try.")
_MULTIPLIED = gettext_noop("The round multiplied {through} by {multiplier}.")
_HEALTH_LEFT = gettext_noop("That leaves {health}.")

# A hit is heavy or light by the share of its target's full health that it takes.
HEAVY_FROM, LIGHT_BELOW = 0.25, 0.06


@dataclass(frozen=True, slots=True)
class ToldEvent:
    number: int
    """The event's place in the battle, from 1."""
    event: Event
    text: str


@dataclass(frozen=True, slots=True)
class Round:
    number: int
    events: tuple[ToldEvent, ...]

    @property
    def heading(self) -> str:
        multiplier = max((told.event.multiplier for told in self.events if isinstance(told.event, Shot)), default=1)
        if multiplier == 1:
            return _("Round %(number)s") % {"number": self.number}
        return _("Round %(number)s: damage ×%(times)s") % {"number": self.number, "times": grouped(multiplier)}


def distinct_names(builds: tuple[Build, Build]) -> tuple[str, str]:
    """Returns the fighters' names, each with its corner's color if they are alike."""
    first, second = (build.name for build in builds)
    if first.casefold() == second.casefold():
        return _("%(name)s (red)") % {"name": first}, _("%(name)s (blue)") % {"name": second}
    return first, second


class Narrator:
    """`mark` is applied to every player-written name, so a page can escape and style them."""

    def __init__(self, builds: tuple[Build, Build], seed: int, mark: Callable[[str], str] = str) -> None:
        self._builds = builds
        self._names = [mark(name) for name in distinct_names(builds)]
        self._attack_names = [[mark(attack.name) for attack in build.attacks] for build in builds]
        self._random = Random(seed).random
        # A battle can have thousands of events, so a narrator translates each sentence once. It serves one request.
        self._translated = cache(_)

    def rounds(self, report: BattleReport) -> list[Round]:
        """Nobody falls until every shot of the last moment has been told."""
        told = [ToldEvent(number, event, self._tell(event)) for number, event in enumerate(report.events, 1)]
        if not all(report.health):
            told[-1] = replace(told[-1], text=f"{told[-1].text} {self._fall(report.health)}")
        return [Round(number, tuple(events)) for number, events in groupby(told, lambda each: ceil(each.event.time))]

    def ending(self, report: BattleReport) -> str:
        winner = report.outcome.winner
        if report.outcome is Outcome.TIMEOUT:
            return _("Time! Both still stand after round %(round)s. It is a draw.") % {"round": report.rounds}
        if winner is None:
            return _("Double knock-out! Both fall in round %(round)s. It is a draw.") % {"round": report.rounds}
        return _("%(winner)s wins, knocking out %(loser)s in round %(round)s with %(health)s health left.") % {
            "winner": self._names[winner],
            "loser": self._names[1 - winner],
            "round": report.rounds,
            "health": report.health[winner],
        }

    def _fall(self, health: tuple[int, int]) -> str:
        if not any(health):
            return _("Both are down!")
        return _("%(name)s is down!") % {"name": self._names[health.index(0)]}

    def _pick(self, sentences: tuple[str, ...]) -> str:
        return sentences[int(self._random() * len(sentences))]

    def _tell(self, event: Event) -> str:
        who = self._names[event.fighter]
        if isinstance(event, Heal):
            return self._translated(self._pick(_HEALS)).format(who=who, amount=event.amount, health=event.health)
        attack = self._builds[event.fighter].attacks[event.attack]
        text = " ".join(map(self._translated, self._sentences_for(event, attack.attack_class)))
        return text.format(
            who=who,
            target=self._names[1 - event.fighter],
            attack=self._attack_names[event.fighter][event.attack],
            armor=self._translated(TRAITS[ARMOR_TRAIT[attack.attack_type]].english_label),
            damage=event.damage,
            stopped=event.stopped,
            through=event.through_armor,
            multiplier=grouped(event.multiplier),
            health=event.health,
        )

    def _sentences_for(self, shot: Shot, attack_class: AttackClass) -> list[str]:
        sentences = [self._pick(_OPENINGS[attack_class])]
        if shot.luck:
            sentences.append(_SECOND_TRY)
        if not shot.hit:
            return [*sentences, self._pick(_MISSES[attack_class])]
        sentences.append(self._pick(_hits_for(shot.damage / self._builds[1 - shot.fighter].health)))
        if shot.health:
            sentences.append(_HEALTH_LEFT)
        if shot.stopped:
            sentences.append(self._pick(_ARMOR))
        if shot.multiplier > 1:
            sentences.append(_MULTIPLIED)
        return sentences


def _hits_for(share_of_health: float) -> tuple[str, ...]:
    if share_of_health >= HEAVY_FROM:
        return _HEAVY_HITS
    return _LIGHT_HITS if share_of_health < LIGHT_BELOW else _HITS


def grouped(number: int) -> str:
    """Separates thousands. Smaller numbers are most of a log, and skip Django's slower formatting."""
    return str(number) if number < 1000 else number_format(number, force_grouping=True)
