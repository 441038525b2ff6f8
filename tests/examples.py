"""Loads the worked examples in tests/cases."""

import json
from pathlib import Path

from arena_site.hourly.rules.roster import Roster
from combat.rules.career import Career, When
from combat.rules.exhibition import Exhibition
from combat.rules.meetings import Meetings
from combat.rules.versions import VERSION_1
from gladiators.rules.build_file import read_build
from gladiators.rules.twists import OPEN
from gladiators.rules.validation import validate
from titles.rules.classes import WeightClass
from titles.rules.eligibility import Entrant, Reign, Title

CASES = Path(__file__).parent / "cases"
NOW = 1000


def rows(name):
    return json.loads((CASES / f"{name}.json").read_text())


def build_path(name):
    return CASES / "builds" / f"{name}.json"


def build(name):
    return read_build(build_path(name).read_bytes())


def build_data(name="duelist"):
    return json.loads(build_path(name).read_text())


def roster_of(case, rules=VERSION_1):
    """The examples name gladiators and owners by letter; the roster numbers them."""
    entrants = [
        Entrant(
            ord(row["id"]),
            None if row.get("house") else ord(row["owner"]),
            Career(
                row["wins"],
                row["losses"],
                row["draws"],
                last_battle_hour=row.get("hours_since_battle") and NOW - row["hours_since_battle"],
                recent_fights=2 ** row.get("wins_in_last_50", 0) - 1,
            ),
            row["takes_title_shots"],
            row["stalls"],
            row["last_title_opponent"] and ord(row["last_title_opponent"]),
            tuple(map(WeightClass, row["belts"])),
        )
        for row in case["gladiators"]
    ]
    meetings = Meetings()
    for one, other, count in case.get("meetings", ()):
        for _ in range(count):
            meetings.add(ord(one), ord(other))
    titles = {}
    if "class" in case:
        reign = case["champion"] and Reign(ord(case["champion"]), NOW - case["reign_hours"], case["boxes"])
        titles[WeightClass(case["class"])] = Title(reign, case["named_challenger"] and ord(case["named_challenger"]))
    for name, champion in case.get("champions", {}).items():
        challenger = case["named_challengers"].get(name)
        titles[WeightClass(name)] = Title(
            Reign(ord(champion), case.get("hour", NOW) - 1), challenger and ord(challenger)
        )
    when = When(case.get("hour", NOW), is_fight_night=case.get("fight_night", False))
    roster = Roster(entrants, titles, meetings, when, rules=rules)
    roster.set_ranking([ord(row["id"]) for row in sorted(case["gladiators"], key=lambda row: row["rank"])])
    return roster


def lettered(pairing):
    return {"kind": pairing.kind.value, "first": chr(pairing.first), "second": chr(pairing.second)}


def endless_exhibition(name="Gnat", bout=False):
    """The address of a battle with about as many beats as there can be: two who fire often, and never hurt."""
    attack = {"name": name, "class": "physical", "type": "matter", "accuracy": 1, "power": 1}
    builds = tuple(
        validate(
            {"name": name[:-1] + mark, "attacks": [attack | {"speed": speed}], "health": 99, "regeneration": 40},
            twist=OPEN,
        )
        for mark, speed in (("A", 22), ("B", 21))
    )
    return f"/exhibitions/{Exhibition(builds, 1, bout=bout).token()}/"
