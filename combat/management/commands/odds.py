"""The `odds` command, which works out the exact odds between two build files."""

import json
from typing import Any

from combat.rules.mechanics import ROUNDS
from combat.rules.odds import Odds, exact_odds
from combat.rules.plans import as_fought
from combat.two_build_command import TwoBuildCommand
from gladiators.rules.build import Build

_BAR_WIDTH = 40
_TOO_SMALL_TO_SHOW = 0.00005


class Command(TwoBuildCommand):
    help = "Prints the exact odds of a battle between two build files."

    def handle(self, *args: Any, **options: Any) -> None:
        builds, luck = self.pairing(options)
        odds = exact_odds(*as_fought(builds, self.plans(options)), luck, bout=options["bout"])
        self.stdout.write(json.dumps(odds.to_data()) if options["json"] else _text(builds, luck, odds, options["bout"]))


def _text(builds: tuple[Build, Build], luck: tuple[int, int], odds: Odds, bout: bool) -> str:
    first, second = (build.name for build in builds)
    if first == second:
        first, second = f"{first} (first)", f"{second} (second)"
    outcomes = [
        (odds.first, f"{first} wins"),
        (odds.second, f"{second} wins"),
        (odds.double_knockout, "Draw by double knock-out"),
        (odds.timeout, f"Draw by timeout after {ROUNDS} rounds"),
    ]
    return "\n".join(
        [
            f"{_with_luck(first, luck[0])} against {_with_luck(second, luck[1])}",
            *(["A bout, with championship rounds"] if bout else []),
            "",
            *(f"{_percent(chance):>8}  {label}" for chance, label in outcomes),
            "",
            "When the battle ends",
            *(
                f"{_percent(chance):>8}  {label:<15}{'#' * round(chance * _BAR_WIDTH)}".rstrip()
                for chance, label in _endings(odds)
            ),
        ]
    )


def _with_luck(name: str, dice: int) -> str:
    return f"{name} with {dice} Luck {'die' if dice == 1 else 'dice'}" if dice else name


def _endings(odds: Odds) -> list[tuple[float, str]]:
    """The long tail of rounds too unlikely to show is folded into one line."""
    chances = odds.knockout_by_round
    shown = max((number for number, chance in enumerate(chances, 1) if chance >= _TOO_SMALL_TO_SHOW), default=0)
    endings = [(chance, f"Round {number}") for number, chance in enumerate(chances[:shown], 1)]
    if rest := sum(chances[shown:]):
        endings.append((rest, "A later round" if shown else "Any round"))
    if odds.timeout:
        endings.append((odds.timeout, "Timeout"))
    return endings


def _percent(chance: float) -> str:
    """Never rounds a near thing to a certainty."""
    if 0 < chance < _TOO_SMALL_TO_SHOW:
        return "<0.01%"
    return ">99.99%" if 1 - _TOO_SMALL_TO_SHOW <= chance < 1 else f"{chance:.2%}"
