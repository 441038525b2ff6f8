"""A ghost as a runner sees it: whose it is, and its numbers set against the runner's own."""

from dataclasses import dataclass

from arena_site.accounts.blocking import WordFilter
from arena_site.accounts.models import Player
from arena_site.gauntlet.cards import as_shown
from arena_site.gauntlet.ghosts import named_owners
from arena_site.gauntlet.rules.gifts import Runner
from arena_site.gauntlet.rules.tracks import Track
from arena_site.gauntlet.rules.verdicts import damage_a_round
from combat.rules.advice import barrage
from gladiators.rules.build import ARMOR_TRAIT, DODGE_TRAIT, Build

_DEFENSES = (*DODGE_TRAIT.values(), *ARMOR_TRAIT.values())


@dataclass(frozen=True, slots=True)
class Opponent:
    number: int
    runner: Runner
    build: Build
    """This is the runner's build, with its look and names."""
    is_house: bool
    owner: Player | None
    """It is None for the house, and for a player who is banned or deleted."""


@dataclass(frozen=True, slots=True)
class Exchange:
    """One side's shots against the other's dodges and armor."""

    attacker: Runner
    target: Runner

    @property
    def columns(self) -> list[tuple[int, int]]:
        """For physical, mental, matter, energy and psi: the shots a round, and the level that meets them."""
        thrown = [barrage(self.attacker.build, key) for key in _DEFENSES]
        return [
            (each.shots if each else 0, self.target.level(key)) for each, key in zip(thrown, _DEFENSES, strict=True)
        ]

    @property
    def shots(self) -> int:
        """It is never fewer than two, since a runner has two attacks or more."""
        return sum(attack.speed for attack in self.attacker.build.attacks)

    @property
    def accuracy(self) -> int:
        return self.attacker.level("accuracy")

    @property
    def power(self) -> int:
        return self.attacker.level("power")

    @property
    def damage(self) -> int:
        return max(round(damage_a_round(self.attacker, self.target)), 1)


@dataclass(frozen=True, slots=True)
class Comparison:
    opponent: Opponent
    incoming: Exchange
    outgoing: Exchange

    @classmethod
    def of(cls, runner: Runner, opponent: Opponent) -> "Comparison":
        return cls(opponent, Exchange(opponent.runner, runner), Exchange(runner, opponent.runner))


def opponents_in(track: Track, first: int, count: int, words: WordFilter) -> list[Opponent]:
    """Returns up to `count` of a track's ghosts, from the fight with the number `first`."""
    ghosts = track.ghosts[first - 1 :][:count]
    owners = named_owners(ghosts)
    return [
        Opponent(number, each.runner, as_shown(each.runner.build, words), not each.owner, owners.get(each.owner or 0))
        for number, each in enumerate(ghosts, first)
    ]
