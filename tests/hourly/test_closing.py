"""The scoreboards and forecasts that an hour leaves."""

from collections import Counter

import pytest

from arena_site.hourly.models import HourBoard, Milestone, MonthWinner, Standing
from combat.models import Battle
from tests.hourly import arenas
from tests.hourly.arenas import HOURS_TO_A_TITLE, NIGHT, QUICK, SLOW, enter, run
from tests.hourly.referee import CLASSES, Referee
from titles.models import Reign, Title

pytestmark = pytest.mark.usefixtures("no_house")


def board(name, *columns):
    return list(Standing.objects.filter(board=name).order_by("place").values_list(*columns, flat=len(columns) == 1))


def forecasts():
    return {
        gladiator: (coming, detail)
        for gladiator, coming, detail in board("overall", "gladiator", "next", "next_detail")
    }


def test_the_boards_agree_with_the_referee(version):
    entered = arenas.play_roster(14, 9)
    before = board("overall", "gladiator")
    arenas.order(entered[0], "withdraw", 9)
    enter("newcomer", hour=9)
    run(9)
    referee = Referee(arenas.exported(), night=arenas.at(NIGHT).hour)
    referee.take_ranks()
    ranked = sorted(referee.arena, key=lambda each: each.rank)

    columns = "gladiator", "wins", "losses", "draws", "weight_class", "champion", "luck", "movement"
    assert board("overall", *columns) == [
        (
            *(each.id, each.wins, each.losses, each.draws, each.division),
            *(each in referee.champion.values(), referee.luck(each)),
            before.index(each.id) - each.rank if each.id in before else None,
        )
        for each in ranked
    ]
    for name in CLASSES:
        assert board(name, "gladiator") == [each.id for each in ranked if each.division == name]
    stables = {each.owner: [other for other in ranked if other.owner == each.owner] for each in ranked}
    assert board("players", "gladiator", "wins") == [
        (stable[0].id, sum(each.wins for each in stable)) for stable in stables.values()
    ]
    assert [line[0] for line in HourBoard.objects.latest("pk").lines] == [each.id for each in ranked]
    for column, key in (
        ("nth_by_wins", lambda each: -each.wins),
        ("nth_by_name", lambda each: (each.build["name"].lower(), each.owner)),
    ):
        assert board("overall", column) == [each.rank + 1 for each in sorted(ranked, key=key)]


def test_each_month_has_its_own_board_and_winner():
    arenas.play_roster(14, 10)
    wins = {202601: Counter(), 202602: Counter()}
    for battle in Battle.objects.select_related("hour", "first", "second"):
        if battle.winner:
            wins[battle.hour.when.month][battle.winner.pk] += 1
    assert {gladiator: won for gladiator, won in board("month", "gladiator", "wins") if won} == wins[202602]
    assert dict(MonthWinner.objects.values_list("month", "wins")) == {
        month: max(counts.values()) for month, counts in wins.items()
    }


def test_each_bout_that_is_forecast_is_fought(version):
    arenas.play_roster(14, 4)
    bouts = 0
    for hour in range(4, HOURS_TO_A_TITLE[version] + 8):
        outlooks = {title.pk: title.outlook["bout"] for title in Title.objects.all() if title.outlook["bout"]}
        ahead = forecasts()
        fought = list(run(hour)[0].battles.exclude(kind="ordinary").order_by("slot"))
        assert {each.weight_class: (each.kind, [each.first_id, each.second_id]) for each in fought[::-1]} == {
            name: (bout["kind"], bout["fighters"])
            for name, bout in outlooks.items()
            if bout["kind"] == "dispute"
            or {
                1: True,
                2: name == CLASSES[hour % 5],
            }.get(version, hour % 24 == NIGHT)
        }
        for battle in fought:
            assert ahead[battle.first_id] == ({"title": "title_fight"}.get(battle.kind, "dispute"), battle.second_id)
        bouts += len(fought)
    assert bouts > 1


@pytest.mark.usefixtures("version_2")
def test_forecasts_give_the_reason_for_waiting():
    winner, loser = enter("ann", QUICK), enter("bob", SLOW)
    run(0)
    assert forecasts() == {winner.pk: ("top_rank", None), loser.pk: ("challenges", 0)}
    for hour in range(1, 5):
        run(hour)
    assert forecasts() == {winner.pk: ("contender_waits", None), loser.pk: ("no_opponent", None)}
    assert Title.objects.get(pk="villanova").outlook["no_bout"] == "lone_contender"


@pytest.mark.usefixtures("version_2")
def test_those_past_the_hundredth_challenger_are_queued():
    for number in range(110):
        enter(f"player{number}")
    run(0)
    assert Counter(coming for coming, _ in forecasts().values()) == {"challenges": 100, "queued": 9, "top_rank": 1}


@pytest.mark.usefixtures("version_2")
def test_the_forecast_follows_the_next_hours_limit(settings):
    for number in range(9):
        enter(f"player{number}")
    settings.ARENA_BATTLES_PER_HOUR = 5
    assert run(0)[0].battle_count == 5
    assert Counter(coming for coming, _ in forecasts().values()) == {"challenges": 5, "queued": 3, "top_rank": 1}
    settings.ARENA_BATTLES_PER_HOUR = 100
    assert arenas.checked()["full hour"] == 1


def test_milestones_tell_of_each_title_won_and_given_up(version):
    arenas.play_roster(14, hours := HOURS_TO_A_TITLE[version])
    reign = Reign.objects.current().earliest("pk")
    arenas.order(reign.gladiator, "withdraw", hours)
    run(hours)
    won = Milestone.objects.filter(turn="title_won").values_list("gladiator", "battle")
    assert set(won) == set(Reign.objects.values_list("gladiator", "won_in"))
    assert Milestone.objects.get(turn="gave_up").gladiator == reign.gladiator
    assert arenas.checked()["champion withdrew"] == 1
