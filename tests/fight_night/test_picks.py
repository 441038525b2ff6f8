"""Picking winners, and the points that come of it."""

import json
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone

from arena_site.contests.models import SeasonLine
from arena_site.contests.season_scoring import count_title_fights, crown_winners
from arena_site.fight_night.models import Pick
from arena_site.fight_night.pick_scoring import score_picks
from arena_site.fight_night.rules.picks import points_if_right
from arena_site.hourly.order_services import place_order
from arena_site.hourly.rules.orders import Instruction
from arena_site.hourly.running.runner import run_due_hours
from arena_site.hourly.status import ArenaStatus
from arena_site.launcher.management.commands import mend_dates
from arena_site.news.inbox import timeline
from arena_site.news.models import Item, Outlet, Topic
from arena_site.notifications.outbox import message
from arena_site.player_pages.account_closing import ban, erase
from combat.models import Battle
from tests import site
from tests.contests.arenas import as_, club, player
from tests.fight_night.arenas import skip_the_night
from tests.site import words


def play_with_boris_at(eve, chance):
    """Boris always wins. This plays the night as if he had had that chance, and does not yet score it."""
    eve.traveller.shift(timedelta(hours=1))
    run_due_hours(secret="a night")
    Battle.objects.filter(weight_class="bronson").update(second_chance=chance)


@pytest.mark.parametrize(("chance", "points"), [(0, 100), (0.009, 100), (0.29, 71), (0.579, 43), (0.99, 1), (1, 1)])
def test_a_right_pick_scores_100_less_its_chance_rounded_down_and_at_least_1(chance, points):
    assert points_if_right(chance) == points


def test_a_portrait_says_what_it_would_score_and_a_tap_can_be_changed_or_taken_back(eve):
    friend = as_("eve")
    assert "Pick the winner of a title fight." in words(friend.get("/"))
    assert "Pick Bea for 100" in words(friend.get("/fight-night/"))
    form = {"weight_class": "bronson", "first": eve["Bea"].pk, "second": eve["Boris"].pk}
    for winner, said in (
        ("Bea", "you score 100 points."),
        ("Boris", "you score 1 point."),
        ("Boris", "you score 1 point."),
    ):
        answer = friend.post("/fight-night/pick/", form | {"winner": eve[winner].pk}, headers=site.HTMX)
        assert words(answer) == f"You picked {winner}. If it wins, {said}"
        assert Pick.objects.get().gladiator == eve[winner]
    assert "You have picked your winners." in words(friend.get("/"))
    friend.post("/fight-night/pick/", form | {"winner": ""})
    assert not Pick.objects.exists()


@pytest.mark.parametrize(
    ("who", "pick", "reason"),
    [
        ("dee", ("Bea", "Boris", "bronson"), "your own gladiator"),
        ("eve", ("Vic", "Val", "villanova"), "no longer in the line-up"),
        ("eve", ("Vic", "Vera", "villanova"), "no longer in the line-up"),
        ("eve", ("Bea", "Boris", "mars"), "no longer in the line-up"),
    ],
)
def test_ones_own_fight_a_dispute_and_a_fight_that_is_not_yet_known_cannot_be_picked(eve, who, pick, reason):
    assert reason in words(eve.pick(who, *pick))
    assert not Pick.objects.exists()


@pytest.mark.parametrize("version", [3, 4])
def test_after_the_night_a_player_sees_their_points_and_their_clubs_and_the_hook_names_the_best(eve, settings, version):
    settings.ARENA_RULES = version
    office = club("eve", "ann", "cy", name="Office")
    for who, winner, loser in ("eve", "Boris", "Bea"), ("ann", "Bea", "Boris"), ("zed", "Boris", "Bea"):
        eve.pick(who, winner, loser)
    play_with_boris_at(eve, 0.355)
    friend = skip_the_night(as_("eve"))
    assert "It is being counted." in words(friend.get("/fight-night/2/?results=1"))
    assert "Your pick was right, and scores 65 points." in words(friend.get("/fight-night/2/3/"))

    eve.tick()
    results = words(friend.get("/fight-night/2/?results=1"))
    assert "Your picks 65 points Boris Bronson 65 points" in results
    assert "Office 65 points eve 65 points ann 0 points" in results
    assert "zed" not in results
    assert "Your picks scored 65 points on fight night." in words(friend.get("/"))
    hook = Outlet(club=office, kind="hook", url="https://discord.com/api/webhooks/1/a", site="http://a")
    (summary,) = message(hook, timeline(list(Item.objects.filter(club=office, topic=Topic.NIGHT_OVER))))
    assert "`eve` picked best, with 65 points." in summary


def test_a_pick_is_void_if_those_two_do_not_meet_and_does_not_wait_for_another_night(eve):
    eve.pick("eve", "Boris", "Bea")
    place_order(eve["Bea"], Instruction.WITHDRAW)
    eve.play()
    assert Pick.objects.values_list("night", "is_settled", "battle", "points").get() == (2, True, None, None)
    assert "That fight did not happen." in words(skip_the_night(as_("eve")).get("/fight-night/2/?results=1"))


def test_a_pick_is_void_after_a_draw_though_the_walk_in_still_shows_it(eve):
    eve.set_build("Bea", eve["Boris"].build)
    eve.pick("ann", "Boris", "Bea")
    eve.play()
    assert Pick.objects.get().points is None
    page = words(as_("ann").get(eve.title_fight().get_absolute_url()))
    assert "Picked by ann." in page
    assert "It was a draw, so your pick does not count." in page


def test_a_player_is_told_when_the_fight_that_they_picked_has_changed(eve):
    eve.pick("ann", "Boris", "Bea")
    eve.set_record("Otto", 13, 2)
    eve.close_again()
    assert "The fight that you picked here has changed." in words(as_("ann").get("/fight-night/"))
    assert "Pick the winner of a title fight." in words(as_("ann").get("/"))


@pytest.mark.parametrize(("chance", "earned"), [(0.009, {"picks": 1}), (0.01, None)])
def test_100_points_in_a_night_earn_a_season_point_once(eve, client, chance, earned):
    eve.pick("eve", "Boris", "Bea")
    play_with_boris_at(eve, chance)
    for _ in range(2):
        list(count_title_fights())
        score_picks()
    assert SeasonLine.objects.filter(player=player("eve")).values_list("by_feat", flat=True).first() == earned
    assert "picks" in client.get("/api/v1/season").json()["table"]["items"][0]["points"]


def test_the_export_has_only_picks_that_were_scored(eve):
    eve.pick("eve", "Bea", "Boris")
    Pick.objects.create(player=player("eve"), weight_class="mars", gladiator=eve["Vic"], opponent=eve["Val"])
    eve.play()
    call_command("export_history", contests=True, stdout=(out := StringIO()))
    assert [each for each in map(json.loads, out.getvalue().splitlines()) if each["record"] == "pick"] == [
        {
            "record": "pick",
            "owner": f"player-{player('eve').pk}",
            "battle": eve.title_fight().pk,
            "gladiator": eve["Bea"].pk,
            "points": 0,
        }
    ]


@pytest.mark.parametrize("close", [ban, erase])
def test_closing_an_account_takes_its_waiting_picks_and_leaves_the_scored(eve, close):
    eve.pick("zed", "Boris", "Bea")
    eve.play()
    Pick.objects.create(player=player("zed"), weight_class="mars", gladiator=eve["Vic"], opponent=eve["Val"])
    close(player("zed"))
    assert Pick.objects.get().points == 1
    walk_in = words(as_("bob").get(eve.title_fight().get_absolute_url()))
    assert ("1 player picked it." if close is erase else "Picked by zed.") in walk_in


def test_mending_the_dates_of_a_night_counts_its_picks_once_and_takes_back_the_months_end(eve):
    true_time = timezone.now()
    eve.pick("eve", "Boris", "Bea")
    play_with_boris_at(eve, 0)
    eve.play(6)
    list(count_title_fights())
    crown_winners(timezone.now())
    eve.traveller.move_to(true_time)
    mend_dates._redate(true_time)
    list(count_title_fights())
    assert SeasonLine.objects.get(player=player("eve")).by_feat == {"picks": 1}
    assert not Item.objects.filter(topic=Topic.MONTH).exists()
    assert ArenaStatus().last_night.starts_at < true_time
