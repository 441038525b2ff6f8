"""Tells a battle in sentences, from its events alone."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import groupby
from math import ceil
from random import Random

from combat.rules.beats import Act, Beat
from combat.rules.events import BattleReport, Event, Heal, Outcome, Shot
from gladiators.rules.build import ARMOR_TRAIT, AttackClass, Build

CORNERS = ("red", "blue")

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
# By whether there were several shots, and whether any hit.
_SUMMARIES = {
    (False, True): "{who} lands {attack} for {damage}.",
    (False, False): "{who} misses with {attack}.",
    (True, True): "{who} lands {hits} of {shots} shots for {damage}.",
    (True, False): "{who} misses with {shots} shots.",
}


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    """The event's place in the battle, from 1."""
    event: Event
    text: str


@dataclass(frozen=True, slots=True)
class Round:
    number: int
    lines: tuple[Line, ...]

    @property
    def heading(self) -> str:
        multiplier = max((line.event.multiplier for line in self.lines if isinstance(line.event, Shot)), default=1)
        if multiplier == 1:
            return f"Round {self.number}"
        return f"Round {self.number}, a championship round: damage times {multiplier:,}"


def distinct_names(builds: tuple[Build, Build]) -> tuple[str, str]:
    first, second = (build.name for build in builds)
    if first.casefold() == second.casefold():
        return f"{first} ({CORNERS[0]})", f"{second} ({CORNERS[1]})"
    return first, second


class Narrator:
    """`mark` is applied to every player-written name, so a page can escape and style them."""

    def __init__(self, builds: tuple[Build, Build], seed: int, mark: Callable[[str], str] = str) -> None:
        self.builds = builds
        self.names = [mark(name) for name in distinct_names(builds)]
        self.attack_names = [[mark(attack.name) for attack in build.attacks] for build in builds]
        self.random = Random(seed).random

    def rounds(self, report: BattleReport, *, in_beats: bool) -> list[Round]:
        """`in_beats`, nobody falls until every shot of that moment has been told."""
        lines = [Line(number, event, self._tell(event, in_beats)) for number, event in enumerate(report.events, 1)]
        if in_beats and (fall := self._fall(report.health)):
            lines[-1] = replace(lines[-1], text=f"{lines[-1].text} {fall}")
        return [Round(number, tuple(told)) for number, told in groupby(lines, lambda line: ceil(line.event.time))]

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

    def caption(self, beat: Beat) -> str:
        """Short enough to read while it plays."""
        sentences = [self._sum_up(side, act) for side, act in enumerate(beat.acts) if act.shots]
        return " ".join([*sentences, self._fall(beat.position.health)]).strip()

    def _sum_up(self, side: int, act: Act) -> str:
        sentence = _SUMMARIES[len(act.shots) > 1, act.hits > 0]
        attack = self.attack_names[side][act.shots[0].attack]
        who = f"{self.names[side]} spends Luck and" if act.dice else self.names[side]
        return sentence.format(who=who, attack=attack, hits=act.hits, shots=len(act.shots), damage=f"{act.damage:,}")

    def _fall(self, health: tuple[int, int]) -> str:
        fallen = [name for name, left in zip(self.names, health, strict=True) if not left]
        return "Both are down!" if len(fallen) == 2 else "".join(f"{name} is down!" for name in fallen)

    def _pick(self, phrases: tuple[str, ...]) -> str:
        return phrases[int(self.random() * len(phrases))]

    def _tell(self, event: Event, in_beats: bool) -> str:
        if isinstance(event, Heal):
            sentence = self._pick(_HEALS) + ", up to {health}."
            return sentence.format(who=self.names[event.fighter], amount=event.amount, health=event.health)
        attack = self.builds[event.fighter].attacks[event.attack]
        return self._shot_sentence(event, attack.attack_class, in_beats).format(
            who=self.names[event.fighter],
            target=self.names[1 - event.fighter],
            attack=self.attack_names[event.fighter][event.attack],
            armor=ARMOR_TRAIT[attack.attack_type].capitalize(),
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
        share = shot.damage / self.builds[1 - shot.fighter].health
        hit = self._pick(_HEAVY_HITS if share >= 0.25 else _HITS if share >= 0.06 else _LIGHT_HITS)
        lead = ", misses, spends a Luck die and " if shot.luck else " and "
        workings = [self._pick(_ARMOR)] if shot.stopped else []
        workings += [_MULTIPLIED] if shot.multiplier > 1 else []
        aside = f" ({'; '.join(workings)})" if workings else ""
        left = ", leaving {health}." if shot.health else "." if in_beats else ". {target} is down!"
        return f"{opening}{lead}{hit}{aside}{left}"
