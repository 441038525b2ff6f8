"""Tells a battle in the words of `log.txt`.

That is a released format, so it is always in English, and its phrases and their order of draws never change.
The log on a replay's page is in `narration`.
"""

from collections.abc import Iterator
from itertools import groupby
from math import ceil
from random import Random

from combat.rules.events import BattleReport, Event, Heal, Outcome, Shot
from combat.rules.narration import distinct_names
from gladiators.rules.build import ARMOR_TRAIT, TRAITS, AttackClass, Build
from gladiators.rules.translation import in_english

_OPENINGS = {
    AttackClass.PHYSICAL: (
        "{who} swings in with {attack}",
        "{who} lets fly with {attack}",
        "{who} hurls {attack}",
        "{who} comes on with {attack}",
        "{who} unleashes {attack}",
    ),
    AttackClass.MENTAL: (
        "{who} concentrates on {attack}",
        "{who} sends out {attack}",
        "{who} conjures {attack}",
        "{who} reaches out with {attack}",
        "{who} summons {attack}",
    ),
}
_MISSES = {
    AttackClass.PHYSICAL: ("{target} dodges", "{target} dodges with room to spare", "{target} sees it and dodges"),
    AttackClass.MENTAL: ("{target} deflects it", "{target} calmly deflects it", "{target} frowns and deflects it"),
}
_LIGHT_HITS = ("grazes {target} for {damage}", "clips {target} for {damage}", "stings {target} for {damage}")
_HITS = ("hits {target} for {damage}", "catches {target} for {damage}", "strikes {target} for {damage}")
_HEAVY_HITS = ("slams {target} for {damage}", "rocks {target} for {damage}", "hammers {target} for {damage}")
_ARMOR = ("{armor} stops {stopped}", "{armor} soaks up {stopped}", "{armor} turns aside {stopped}")
_MULTIPLIED = "the round multiplies {through} by {multiplier}"
_HEALS = ("{who} regenerates {amount} health", "{who} heals {amount}", "{who} recovers {amount} health")


class TextLog:
    def __init__(self, builds: tuple[Build, Build], seed: int) -> None:
        self._builds = builds
        self._random = Random(seed).random
        with in_english():
            self.names = distinct_names(builds)

    def rounds(self, report: BattleReport, *, in_beats: bool) -> Iterator[str]:
        """Yields the lines of every round. With `in_beats`, nobody falls until every shot of that moment is told."""
        for number, group in groupby(report.events, lambda event: ceil(event.time)):
            events = list(group)
            lines = [f"[{float(event.time):5.2f}] {self._tell(event, in_beats)}" for event in events]
            if in_beats and number == report.rounds and not all(report.health):
                lines[-1] += f" {self._fall(report)}"
            yield from ("", _heading(number, events), *lines)

    def ending(self, report: BattleReport) -> str:
        first, second = self.names
        if report.outcome is Outcome.TIMEOUT:
            return f"Time! {first} and {second} both still stand after {report.rounds} rounds. It is a draw."
        winner = report.outcome.winner
        if winner is None:
            return f"Double knock-out! {first} and {second} fall together in round {report.rounds}. It is a draw."
        return (
            f"{self.names[winner]} wins, knocking out {self.names[1 - winner]} in round {report.rounds} "
            f"with {report.health[winner]} health left."
        )

    def _fall(self, report: BattleReport) -> str:
        winner = report.outcome.winner
        return "Both are down!" if winner is None else f"{self.names[1 - winner]} is down!"

    def _pick(self, phrases: tuple[str, ...]) -> str:
        return phrases[int(self._random() * len(phrases))]

    def _tell(self, event: Event, in_beats: bool) -> str:
        if isinstance(event, Heal):
            sentence = self._pick(_HEALS) + ", up to {health}."
            return sentence.format(who=self.names[event.fighter], amount=event.amount, health=event.health)
        attack = self._builds[event.fighter].attacks[event.attack]
        return self._shot_sentence(event, attack.attack_class, in_beats).format(
            who=self.names[event.fighter],
            target=self.names[1 - event.fighter],
            attack=attack.name,
            armor=TRAITS[ARMOR_TRAIT[attack.attack_type]].english_label,
            damage=event.damage,
            stopped=event.stopped,
            through=event.through_armor,
            multiplier=f"{event.multiplier:,}",
            health=event.health,
        )

    def _shot_sentence(self, shot: Shot, attack_class: AttackClass, in_beats: bool) -> str:
        opening = self._pick(_OPENINGS[attack_class])
        if not shot.hit:
            lead = ", misses, and spends a Luck die. No good: " if shot.luck else ", but "
            return f"{opening}{lead}{self._pick(_MISSES[attack_class])}."
        lead = ", misses, spends a Luck die and " if shot.luck else " and "
        hit = self._pick(_hits_for(shot.damage / self._builds[1 - shot.fighter].health))
        workings = []
        if shot.stopped:
            workings.append(self._pick(_ARMOR))
        if shot.multiplier > 1:
            workings.append(_MULTIPLIED)
        aside = f" ({'; '.join(workings)})" if workings else ""
        if shot.health:
            return f"{opening}{lead}{hit}{aside}, leaving {{health}}."
        fall = "" if in_beats else " {target} is down!"
        return f"{opening}{lead}{hit}{aside}.{fall}"


def _hits_for(share_of_health: float) -> tuple[str, ...]:
    if share_of_health >= 0.25:
        return _HEAVY_HITS
    return _HITS if share_of_health >= 0.06 else _LIGHT_HITS


def _heading(number: int, events: list[Event]) -> str:
    multiplier = max((event.multiplier for event in events if isinstance(event, Shot)), default=1)
    if multiplier == 1:
        return f"Round {number}"
    return f"Round {number}, a championship round: damage times {multiplier:,}"
