import json
from datetime import timedelta
from io import BytesIO, StringIO
from random import Random

import pytest
from django.core.management import call_command
from django.db.models import F
from django.utils import timezone
from PIL import Image

from arena_site.contests.audit import contest_differences
from arena_site.contests.models import Award, SeasonLine
from arena_site.contests.month_summary import month_summary_or_404
from arena_site.gauntlet import scheduler
from arena_site.gauntlet.models import Gauntlet, Run
from arena_site.gauntlet.scheduler import open_the_day
from arena_site.hourly.models import Arena
from arena_site.launcher import tick
from arena_site.launcher.demo import have_made_up_players_act
from arena_site.laurels.awarding import laurels_awarded
from arena_site.news.from_gauntlets import ghosts_told
from arena_site.news.models import Item, Topic
from arena_site.player_pages.account_closing import ban, erase
from combat.models import Hour
from combat.rules.engine import fight
from gladiators.rules.build import Build
from tests import site
from tests.contests.arenas import as_, club, player
from tests.gauntlet.runs import BODY_GIFTS, CASES, PAR_CHOICES, audit, open_gauntlet, play, run_by, today
from tests.site import words


def output_of(*command):
    call_command(*command, stdout=(output := StringIO()))
    return output.getvalue()


def laurels_of(name):
    list(laurels_awarded())
    return set(player(name).laurels.exclude(earned_at=None).values_list("key", flat=True))


def test_the_tick_opens_one_gauntlet_a_day(clock, monkeypatch):
    monkeypatch.setattr(tick, "due_work", tuple)
    for hours in 0, 1, 1:
        clock.wait(hours)
        assert tick.tick(lambda hour: None) == []
    first, second = Gauntlet.objects.order_by("pk")
    assert (first.ends_at, second.ends_at - second.starts_at) == (second.starts_at, timedelta(days=1))
    assert second.day == first.day + 1
    assert first.track != second.track
    assert audit() == []


def test_a_paused_arena_opens_none(clock):
    Arena.objects.update_or_create({"paused": True}, pk=1)
    list(open_the_day())
    assert not Gauntlet.objects.exists()


def test_of_two_workers_one_opens_the_day(clock):
    slow = open_the_day(rng=Random(1))
    next(slow)
    quick = open_gauntlet()
    list(slow)
    assert Gauntlet.objects.get().track == quick.track


def test_ghosts_come_from_active_players_finished_daily_runs_of_the_last_seven_days(
    gauntlet, clock, monkeypatch, client
):
    run_by("Old")
    clock.wait(2)
    open_gauntlet()
    for name, choices in ("Ann", BODY_GIFTS), ("Banned", BODY_GIFTS), ("Slow", BODY_GIFTS[:9]):
        run_by(name, choices)
    play(client, BODY_GIFTS)
    play(as_("Keen"), BODY_GIFTS, "/gauntlet/practice/")
    clock.wait(7 * 24)
    ban(player("Banned"))
    offered, real = [], scheduler.draw_day
    monkeypatch.setattr(scheduler, "draw_day", lambda rng, runs: offered.extend(runs) or real(rng, runs))
    list(open_the_day(rng=Random(1)))
    assert [each.owner for each in offered] == [player("Ann").pk]
    assert [each.runner.build.name for each in today().track.ghosts if each.owner] == [
        player("Ann").runs.get().name
    ] * 2


def test_the_board_goes_by_wins_then_expected_wins_then_who_finished_first(gauntlet):
    for name in "Unfinished", "Late", "Early", "Wise", "Lucky":
        run_by(name, PAR_CHOICES[:1])
    now = timezone.now()
    standing = {"Lucky": (8, 5, None), "Wise": (7, 7, now), "Early": (7, 6, now - timedelta(hours=1))}
    standing |= {"Late": (7, 6, now), "Unfinished": (7, 6, None)}
    for name, (wins, expected, at) in standing.items():
        player(name).runs.update(wins=wins, expected_wins=expected, finished_at=at)
    assert [run.owner.username for run in Run.objects.ranked()] == list(standing)


@pytest.mark.parametrize(("fights", "points"), [(5, 0), (6, 1), (8, 1), (9, 2), (10, 2)])
def test_six_wins_earn_a_season_point_and_nine_another(gauntlet, fights, points):
    run_by("Ann", PAR_CHOICES[:fights], wins=10)
    assert list(SeasonLine.objects.values_list("month", "total")) == [(202611, points)] * bool(points)
    assert [*audit(), *contest_differences()] == []


def test_the_season_and_the_months_card_show_it(gauntlet, clock):
    run_by("Ann", wins=10)
    run_by("Bob", PAR_CHOICES[:2], wins=2)
    assert "gauntlets 2" in (text := words(as_("Ann").get("/season/")))
    assert "A good run in gauntlet 1" in text
    assert as_("Ann").get("/api/v1/season").json()["table"]["items"][0]["points"]["gauntlet"] == 2
    clock.wait(26)
    assert [month_summary_or_404(202611, player(name).pk).gauntlet_wins for name in ("Ann", "Bob")] == [10, 2]


def test_it_leads_home_and_compete_until_it_is_done(clock):
    clock.tick()
    open_gauntlet()
    site.enter(site.draft(player("Ann")))
    clock.play()
    ann = as_("Ann")
    assert [each.kind for each in ann.get("/").context["todos"].in_view][:2] == ["gauntlet", "puzzle"]
    assert "Compete Gauntlet 1 Make ten choices" in words(ann.get("/compete/"))
    run_by("Ann", PAR_CHOICES[:3], wins=10)
    assert "Gauntlet 1 Fight 4 of 10 is next." in words(ann.get("/"))
    run_by("Ann", PAR_CHOICES[3:], wins=10)
    assert "Later, or done Gauntlet 1 You won 10 of 10." in words(ann.get("/"))


def test_a_new_player_is_offered_it_and_nothing_else(clock):
    clock.tick()
    open_gauntlet()
    page = as_("Ann").get("/")
    assert [each.kind for each in page.context["todos"].in_view] == ["gauntlet"]
    assert "Waiting for you" in words(page)


def test_a_clubs_page_has_its_members_rows_for_today(gauntlet, clock):
    office = club("Ann", "Bob").get_absolute_url()
    for name in "Bob", "Cyd":
        run_by(name, wins=10)
    assert f"play it 1 Bob {'W' * 10} 10 wins 7.4 expected Cups" in words(as_("Ann").get(office))
    clock.wait(2)
    assert "No member has made a run today." in words(as_("Ann").get(office))


def test_a_ghosts_owner_gets_one_line_when_the_day_ends(clock):
    open_gauntlet(owners=["Ann", "Ann", "Dee"])
    for name, wins in ("Ann", 0), ("Bob", 1), ("Cyd", 2):
        run_by(name, PAR_CHOICES[:2], wins=wins)
    assert list(ghosts_told()) == []
    clock.wait(2)
    for _ in range(2):
        list(ghosts_told())
    assert Item.objects.get(topic=Topic.GHOSTS).player == player("Ann")
    page = as_("Ann").get("/news/")
    assert "In gauntlet 1, your ghosts won 1 of 4 fights against other players." in words(page)
    assert 'href="/gauntlet/1/"' in page.text


def test_ten_wins_and_beating_par_earn_laurels(gauntlet):
    run_by("Ann", wins=10)
    run_by("Bob", wins=9)
    assert (laurels_of("Ann"), laurels_of("Bob")) == ({"ten-wins"}, set())
    Gauntlet.objects.update(par=F("par") - 0.01)
    assert laurels_of("Bob") == {"gauntlet-par"}


def test_so_does_one_ghost_that_beats_three_other_players(clock):
    open_gauntlet(owners=["Ann", "Ann"])
    for name in "Ann", "Bob", "Cyd":
        run_by(name, PAR_CHOICES[:2], wins=0)
    assert laurels_of("Ann") == set()
    run_by("Dee", PAR_CHOICES[:1], wins=0)
    assert laurels_of("Ann") == {"haunting"}


@pytest.mark.parametrize("close", [ban, erase])
def test_a_closed_accounts_ghosts_lose_their_name_and_every_day_still_audits(gauntlet, clock, client, close):
    run_by("Zelda", wins=10)
    clock.wait(2)
    open_gauntlet(owners=["Zelda"])
    run_by("Zelda", wins=10)
    play(as_("Zelda"), [1], "/gauntlet/practice/")
    assert "It is Zelda's ghost." in words(client.get("/gauntlet/"))
    close(player("Zelda"))
    assert "It is a former player's ghost." in words(client.get("/gauntlet/"))
    fought = play(client, [1]).fight_url(1)
    clock.wait(24)
    assert not [path for path in (fought, "/gauntlet/2/", "/api/v1/gauntlet") if "Zelda" in client.get(path).text]
    assert (Run.objects.counting().get().gauntlet_id, SeasonLine.objects.get().total) == (1, 2)
    assert [*audit(), *contest_differences()] == []


def changed_fight(**changes):
    run = Run.objects.get()
    Run.objects.update(fights_data=[run.fights_data[0] | changes, *run.fights_data[1:]])


@pytest.mark.parametrize(
    ("tamper", "complaint"),
    [
        (lambda: Gauntlet.objects.update(par=7), "par is 7.0"),
        (lambda: Gauntlet.objects.update(par_choices=BODY_GIFTS), "its par's choices"),
        (lambda: Gauntlet.objects.update(track_data={}), "Gauntlet 1 cannot be replayed"),
        (lambda: changed_fight(outcome="second"), "fight 1 does not end as it is stored"),
        (lambda: changed_fight(chances=[0.9, 0.4, 0.15]), "the chances of fight 1"),
        (lambda: changed_fight(choice=2), "the chances of fight 2"),
        (lambda: changed_fight(choice=7), "cannot be replayed"),
        (lambda: Run.objects.update(wins=9), "wins is 9, but the rules give 10"),
        (lambda: Run.objects.update(expected_wins=9), "expected_wins is 9.0"),
        (lambda: Run.objects.update(finished_at=F("finished_at") + timedelta(days=1)), "its time of finishing"),
        (lambda: Award.objects.update(points=3), "was not earned"),
        (lambda: Award.objects.all().delete(), "is missing"),
    ],
)
def test_the_audit_notices_tampering(gauntlet, tamper, complaint):
    run_by("Ann", wins=10)
    assert "The audit is clean" in output_of("audit")
    tamper()
    assert [each for each in audit() if complaint in each]


def test_the_export_has_each_day_that_has_ended_with_the_fights_that_counted(clock):
    open_gauntlet(owners=["Ann"])
    run_by("Bob", PAR_CHOICES[:2], wins=2)
    best = run_by("Ann", wins=10)
    assert output_of("export_history", "--contests") == ""
    clock.wait(2)
    play(as_("Bob"), [1], player("Bob").runs.get().get_absolute_url())
    assert output_of("export_history") == ""
    record = json.loads(output_of("export_history", "--contests"))
    assert set(record) == {"record", "day", "starts_at", "opening", "offers", "ghosts", "par", "runs"}
    assert (record["opening"], record["offers"]) == (CASES[0]["opening"], CASES[0]["offers"])
    assert record["ghosts"][0] == CASES[0]["ghosts"][0] | {"owner": f"player-{best.owner_id}", "house": False}
    assert record["ghosts"][1]["house"]
    assert [(each["wins"], len(each["fights"])) for each in record["runs"]] == [(10, 10), (2, 2)]
    last, ghost = record["runs"][0]["fights"][-1], record["ghosts"][-1]
    builds = map(Build.from_data, (CASES[0]["expect"]["build"], ghost["build"]))
    assert fight(*builds, last["seed"], (2, ghost["luck"]), bout=True).outcome == last["outcome"] == "first"


def test_the_api_has_par_and_the_board_and_the_rest_once_the_day_ends(clock, client):
    assert client.get("/api/v1/gauntlet").status_code == 404
    open_gauntlet(owners=["Ann"])
    run = run_by("Ann", PAR_CHOICES[:2], wins=2)
    early = client.get("/api/v1/gauntlet").json()
    assert early["par"] == pytest.approx(CASES[0]["expect"]["par"])
    assert (early["opening"], early["offers"], early["ghosts"]) == (None, None, None)
    line = {"rank": 1, "player": "Ann", "wins": 2, "fight_count": 2, "expected_wins": None, "fights": None}
    assert early["runs"]["items"] == [line]
    clock.wait(2)
    open_gauntlet(1)
    late = client.get("/api/v1/gauntlet?number=1").json()
    assert late["offers"] == CASES[0]["offers"]
    assert late["ghosts"][0] == CASES[0]["ghosts"][0] | {"player": "Ann", "house": False}
    assert late["runs"]["items"][0]["fights"] == [each.to_data() for each in run.fights]


def test_a_players_own_data_has_their_runs(gauntlet):
    ann, run = as_("Ann"), run_by("Ann", PAR_CHOICES[:2], wins=2)
    play(ann, [1], "/gauntlet/practice/")
    daily, practice = ann.get("/accounts/data.json").json()["gauntlet_runs"]
    assert (daily["gauntlet"], daily["wins"], daily["build"]["name"]) == (1, 2, run.name)
    assert daily["fights"] == [each.to_data() for each in run.fights]
    assert (practice["gauntlet"], practice["counted"], len(practice["fights"])) == (None, 0, 1)


def test_a_runs_poster_has_its_squares(gauntlet, client):
    run = run_by("Ann", PAR_CHOICES[:2], wins=1)
    assert f"{run.get_absolute_url()}card.png?v=" in client.get(run.get_absolute_url()).text
    poster = Image.open(BytesIO(client.get(f"{run.get_absolute_url()}card.png").content))
    squares = [poster.getpixel((348 + 56 * place, 540)) for place in range(10)]
    assert squares == [(76, 217, 100), (196, 22, 28), *[(255, 248, 231)] * 8]


def test_mending_dates_removes_a_gauntlet_that_a_fast_clock_opened(gauntlet, clock):
    run_by("Ann", PAR_CHOICES[:2], wins=10)
    clock.wait(50)
    kept = run_by("Ann", PAR_CHOICES[2:], wins=10)
    open_gauntlet(owners=["Ann"])
    run_by("Bob", wins=10)
    list(ghosts_told())
    list(laurels_awarded())
    clock.wait(-50)
    assert "of 1 day yet to come" in output_of("mend_dates", "--yes")
    assert (list(Run.objects.all()), Gauntlet.objects.get().is_told) == ([kept], False)
    assert (Run.objects.get().wins, SeasonLine.objects.get().total) == (10, 2)
    assert Award.objects.get().earned_at <= timezone.now()
    assert "The audit is clean" in output_of("audit")


@pytest.mark.django_db(transaction=True)
def test_simulate_plays_it(clock):
    call_command("simulate", "9", "--seed=1", "--entries-per-day=24", verbosity=0, stdout=StringIO())
    assert {run.counted for run in Run.objects.counting()} == {10}
    assert "The audit is clean" in output_of("audit")


@pytest.mark.parametrize("is_demo", [False, True])
def test_made_up_players_go_on_running_it_in_a_demo_alone(clock, settings, is_demo):
    settings.ARENA_IS_DEMO = is_demo
    player("Made-up")
    clock.play(3)
    open_gauntlet()
    have_made_up_players_act([Hour.objects.get(number=3)])
    assert Run.objects.filter(counted=10).exists() == is_demo
