"""The `balance` command, which reports what the rules reward."""

import json
from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from django.core.management.base import CommandParser

from arena_site.common.commands import FileCommand, whole_number
from combat.rules.balance import BalanceStudy, Reply, over_by, spending, study
from combat.rules.mechanics import LARGEST_SEED
from combat.rules.odds import Odds
from gladiators.rules.build import BODY_TRAITS, Build
from gladiators.rules.starters import STARTERS

_KEYS = {starter.build: starter.key for starter in STARTERS}


class Command(FileCommand):
    help = "Searches for the best reply to each starting build, and reports what the rules reward."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--seed", type=whole_number(0, LARGEST_SEED), default=0, help="default: %(default)s")
        parser.add_argument(
            "--effort", type=whole_number(1, 10**6), default=3000, help="builds tried a reply (default: %(default)s)"
        )
        parser.add_argument("--json", action="store_true", help="print JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        report = study([starter.build for starter in STARTERS], options["seed"], options["effort"])
        if options["json"]:
            self.stdout.write(json.dumps({"seed": options["seed"], "effort": options["effort"], **_data(report)}))
        else:
            self.stdout.write("\n\n".join(part(report) for part in (_replies, _endings, _traits, _builds)))


def _data(report: BalanceStudy) -> dict[str, object]:
    return {
        "replies": [_reply_data(reply) for reply in report.replies],
        "endings": {kind: odds.to_data() for kind, odds in report.endings.items()},
        "bout_endings": {kind: odds.to_data() for kind, odds in report.bout_endings.items()},
        "bout_reply": report.bout_reply and _reply_data(report.bout_reply),
    }


def _reply_data(reply: Reply) -> dict[str, object]:
    return {
        "against": _against(reply),
        "build": reply.build.to_data(),
        "points": spending(reply.build),
        "odds": reply.odds.to_data(),
        "odds_against_all": reply.field_odds.to_data(),
    }


def _named(report: BalanceStudy) -> list[tuple[str, Reply]]:
    in_bouts = [("all, in bouts", report.bout_reply)] if report.bout_reply else []
    return [(_against(reply), reply) for reply in report.replies] + in_bouts


def _against(reply: Reply) -> str:
    return _KEYS[reply.opponent] if reply.opponent else "all"


def _replies(report: BalanceStudy) -> str:
    rows = [
        [name, *(f"{chance:.1%}" for chance in (reply.odds.first, reply.odds.second, reply.field_odds.first))]
        for name, reply in _named(report)
    ]
    return _table(["Best reply to", "Wins", "Loses", "Wins against all starters"], rows)


def _endings(report: BalanceStudy) -> str:
    return f"{_endings_table('Battles of', report.endings)}\n\n{_endings_table('Bouts of', report.bout_endings)}"


def _endings_table(heading: str, endings: dict[str, Odds]) -> str:
    rows = [
        [
            kind.replace("_", " "),
            *(f"{chance:.1%}" for chance in (odds.first + odds.second, odds.double_knockout, odds.timeout)),
            *(f"round {over_by(odds, share)}" for share in (0.5, 0.9)),
        ]
        for kind, odds in endings.items()
    ]
    return _table([heading, "Knock-out", "Double knock-out", "Timeout", "Half over by", "90% over by"], rows)


def _traits(report: BalanceStudy) -> str:
    spent = [spending(reply.build) for reply in report.replies]
    rows = []
    for key in spent[0]:
        points = [one[key] for one in spent]
        buyers = f"{sum(map(bool, points))} of {len(points)}"
        rows.append([key.replace("_", " "), buyers, f"{fmean(points):.0f}", str(max(points)), str(points[-1])])
    return _table(["Points on", "Replies that buy it", "Mean", "Most", "Reply to all"], rows)


def _builds(report: BalanceStudy) -> str:
    return "\n".join(f"Reply to {name}\n{_describe(reply.build)}" for name, reply in _named(report))


def _describe(build: Build) -> str:
    attacks = Counter(
        f"{a.attack_class} {a.attack_type}: Speed {a.speed}, Accuracy {a.accuracy}, Power {a.power}"
        for a in build.attacks
    )
    body = ", ".join(f"{trait.label} {build.level(trait.key)}" for trait in BODY_TRAITS if build.level(trait.key))
    return "".join(f"  {count} x {attack}\n" for attack, count in attacks.items()) + f"  {body}"


def _table(heading: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    label_width, *widths = (max(map(len, column)) for column in zip(heading, *rows, strict=True))
    return "\n".join(
        "  ".join([label.ljust(label_width), *map(str.rjust, cells, widths)]) for label, *cells in (heading, *rows)
    )
