"""The audit, the export and the API, on an arena that has had one of everything."""

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F

from arena_site.contests.models import Answer, Award, Contest, Entry, Puzzle, SeasonLine, SeasonWinner, StoredTie
from arena_site.contests.rules.formats import Format
from arena_site.contests.services.puzzle_answers import answer_puzzle
from combat.rules.engine import fight
from gladiators.rules.build import Build
from tests.contests.arenas import challenge, duel, enter, host, player, today, with_an_easy_boss
from tests.hourly.arenas import QUICK, SLOW, plain

THREE = {"Ann": QUICK, "Bob": SLOW, "Cat": SLOW}
WON_BY_SECOND = [[1, "second"], [2, "second"]]
TAMPERINGS = {
    "a game": lambda: StoredTie.objects.filter(contest__kind="duel").update(games=WON_BY_SECOND),
    "a lost match": lambda: StoredTie.objects.filter(contest__kind="league", round=2).delete(),
    "a match's hour": lambda: StoredTie.objects.filter(contest__kind="cup", round=2).update(hour=1),
    "a winner": lambda: Contest.objects.filter(kind="league").update(winner=None),
    "a rank": lambda: Entry.objects.filter(rank=2).update(rank=1),
    "a trophy": lambda: Entry.objects.filter(rank=2).update(prize="league"),
    "a secret": lambda: Contest.objects.filter(kind="duel").update(secret="another"),
    "a build": lambda: Entry.objects.filter(name="Slow").update(**Entry.fields_for(plain("Slow", 9, 1, 1))),
    "an illegal build": lambda: Entry.objects.filter(name="Quick").update(**Entry.fields_for(plain("Q", 2, 1, 900))),
    "a twist": lambda: Contest.objects.filter(daily=True).update(twist_key="open"),
    "a broken build": lambda: Entry.objects.revealed().update(build_data={}),
    "a chance": lambda: Answer.objects.update(chance=F("chance") - 1e-8),
    "a score": lambda: Answer.objects.filter(score=0).update(score=500),
    "a streak": lambda: Answer.objects.update(streak=9),
    "a cost": lambda: Answer.objects.update(points=1),
    "an answer's time": lambda: Answer.objects.filter(puzzle=1).update(answered_at=today().ends_at),
    "a day": lambda: Puzzle.objects.update(day=F("day") + 40),
    "a round of a duel never answered": lambda: Contest.objects.duels().update(rounds_done=1),
    "par": lambda: Puzzle.objects.filter(pk=1).update(par=949),
    "an award": lambda: Award.objects.filter(feat="cup").delete(),
    "a total": lambda: SeasonLine.objects.update(total=99),
    "a season's winner": lambda: SeasonWinner.objects.update(player=player("Bob")),
}


@pytest.fixture(autouse=True)
def history(clock):
    duel()
    challenge()
    host(**THREE)
    host(Format.LEAGUE, **THREE)
    enter(today().cup, **THREE)
    for name, build in reversed(THREE.items()):
        answer_puzzle(player(name), with_an_easy_boss(), build)
    clock.play(3)
    clock.next_day()
    enter(today().cup, Bob=SLOW)
    answer_puzzle(player("Bob"), with_an_easy_boss(), QUICK)


def output(*arguments):
    call_command(*arguments, stdout=(out := StringIO()), stderr=StringIO(), verbosity=0)
    return out.getvalue()


def test_the_audit_is_clean_and_allows_a_billionth_on_a_chance():
    Answer.objects.update(chance=F("chance") + 5e-10)
    assert "The audit is clean" in output("audit")


@pytest.mark.parametrize("what", TAMPERINGS)
def test_the_audit_notices_tampering(what):
    TAMPERINGS[what]()
    with pytest.raises(CommandError):
        output("audit")


def test_the_export_can_be_fought_again_by_anyone():
    plain_export, with_contests = output("export_history"), output("export_history", "--contests")
    assert with_contests.startswith(plain_export)
    records = [json.loads(line) for line in with_contests.removeprefix(plain_export).splitlines()]
    contests, puzzles = records[:4], records[4:]
    assert [(each["kind"], each["daily"], len(each["ties"])) for each in contests] == [
        *[("cup", True, 2), ("duel", False, 1), ("cup", False, 2), ("league", False, 3)]
    ]
    for contest in contests:
        builds = {entry["id"]: Build.from_data(entry["build"]) for entry in contest["entries"]}
        assert builds[contest["winner"]] == QUICK
        for match in contest["ties"]:
            assert (match["hour"] is None) == (contest["kind"] == "duel")
            for game in match["games"]:
                assert (
                    fight(builds[match["first"]], builds[match["second"]], game["seed"], bout=True).outcome
                    == game["outcome"]
                )
    assert [(each["record"], each["day"]) for each in puzzles] == [("puzzle", 20786), ("puzzle", 20787)]
    assert puzzles[0]["par"] == 0.95
    assert [each["chance"] for each in puzzles[0]["answers"]] == [1, 0, 0]
    assert "Ann" not in with_contests


def test_the_api_has_the_daily_cups(client):
    cups = client.get("/api/v1/cups").json()["items"]
    assert [(each["state"], each["entry_count"]) for each in cups] == [("open", 1), ("called_off", 0), ("finished", 3)]
    sealed, _, past = (client.get(f"/api/v1/cups/{each['id']}").json() for each in cups)
    assert sealed["entrants"] == ["Bob"]
    assert sealed["entries"] == []
    assert sealed["ties"] == []
    winner = next(entry for entry in past["entries"] if entry["id"] == past["winner"])
    assert winner["player"] == "Ann"
    assert winner["rank"] == 1
    assert Build.from_data(winner["build"]) == QUICK
    assert past["ties"][-1]["winner"] == winner["id"]


def test_the_api_has_the_puzzle_and_the_season(client):
    latest = client.get("/api/v1/puzzle").json()
    assert latest["number"] == 3
    assert latest["budget"] == 640
    assert latest["par_build"] is None
    assert latest["answers"]["items"] == [{"rank": 1, "player": "Bob", "score": 0.99, "stars": 3, "build": None}]
    past = client.get("/api/v1/puzzle?number=1&limit=1&cursor=1").json()["answers"]
    assert [(each["rank"], each["player"], each["build"]["name"]) for each in past["items"]] == [(2, "Cat", "Slow")]
    assert past["next"] == "2"
    season = client.get("/api/v1/season").json()
    assert season["month"] == "2026-12"
    assert [each["player"] for each in season["table"]["items"]] == ["Bob"]
    assert client.get("/api/v1/season?month=2026-11").json()["table"]["items"][0]["points"]["cup"] == 3
    assert [client.get(f"/api/v1/{path}").status_code for path in ("puzzle?number=9", "season?month=13")] == [404, 400]
