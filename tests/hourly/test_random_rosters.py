from collections import Counter
from contextlib import suppress
from datetime import datetime, timedelta
from random import Random

import pytest
from django.core.management import call_command

from arena_site.hourly.export import utc_text
from arena_site.hourly.models import Order
from arena_site.hourly.order_services import OrderRefused, cancel_order
from arena_site.hourly.rules.battle_order import BATTLES_PER_HOUR, Dismissal, battle_order
from arena_site.hourly.rules.orders import Instruction, carry_out
from arena_site.hourly.rules.roster import Roster
from combat.models import Battle, Record
from combat.rules.career import When
from combat.rules.events import Outcome
from combat.rules.nights import Nights
from combat.rules.versions import VERSION_1, rules_numbered
from gladiators.rules.random_builds import generate_build
from tests import examples
from tests.hourly import arenas
from tests.hourly.referee import CLASSES, Referee
from titles.models import Reign, Title
from titles.rules.eligibility import class_of, luck_of

pytestmark = pytest.mark.usefixtures("no_house")

CHANGES = ["withdraw", "decline_shots", "decline_shots", "take_shots"]
GAPS = [1] * 8 + [2, 23, 24]


def play(gladiators, owners, hours, *, seed=0, builds=None, unrest=0.0, before_hour=lambda turn: None):
    """Most enter at once and the rest later. `unrest` is the chance of one more order, or change of mind, an hour."""
    rng, hour, entered = Random(seed), 0, []
    arrivals = [max(rng.randrange(-2 * hours, hours // 2), 0) for _ in range(gladiators)]
    for turn in range(hours):
        for _ in range(arrivals.count(turn)):
            build = rng.choice(builds) if builds else generate_build(rng)
            entered.append(arenas.draft(f"player{len(entered) % owners}", build))
            with suppress(OrderRefused):
                arenas.order(entered[-1], "enter", hour)
        while entered and rng.random() < unrest:
            with suppress(OrderRefused):
                arenas.order(rng.choice(entered), rng.choice(CHANGES), hour)
            if rng.random() < 0.2 and (pending := list(Order.objects.pending())):
                cancel_order(rng.choice(pending))
        before_hour(turn)
        assert len(arenas.run(hour)) == 1
        hour += rng.choice(GAPS)
    return arenas.checked()


@pytest.mark.parametrize(("gladiators", "owners"), [(0, 1), (1, 1), (10, 1)])
@pytest.mark.usefixtures("version_2")
def test_nobody_fights_without_a_second_owner(gladiators, owners):
    assert play(gladiators, owners, 4)["enter"] == gladiators
    assert not Battle.objects.exists()


def test_two_gladiators_fight_until_one_is_held_or_they_have_met_ten_times():
    assert 5 <= play(2, 2, 16)["ordinary"] <= 10


@pytest.mark.usefixtures("version_2")
def test_builds_that_always_draw_meet_ten_times_and_never_leave_the_first_class():
    assert play(4, 4, 30, builds=[arenas.WALL])["timeout"] == 60
    assert {each["class"] for each in arenas.exported() if each["record"] == "gladiator"} == {"villanova"}


def test_title_fights_that_are_always_drawn_end_in_stalls(version):
    seen = play(12, 12, 24 if version == 1 else 40, builds=[arenas.QUICK, arenas.SLOW], unrest=0.1)
    assert seen["title"] > 2
    assert Record.objects.filter(gladiator__honors__stalls__gt=0).exists()
    assert not Reign.objects.exists()


def test_a_named_challenger_whom_everyone_deserts_stands_down(version):
    entered = arenas.play_roster(16, 0)
    for hour in range(30):
        arenas.run(hour)
        if title := Title.objects.exclude(named_challenger=None).first():
            break
    for gladiator in entered:
        if gladiator != title.named_challenger:
            arenas.order(gladiator, "withdraw", hour + 1)
    arenas.run(hour + 1)
    assert arenas.checked()["named challenger stood down"] == 1


@pytest.mark.slow
def test_fifty_gladiators_with_orders_at_any_time(version):
    seen = play(50, 9, 14, unrest=0.7)
    assert all(seen[each] for each in ("title", "dispute", "withdraw", "decline_shots"))


def test_versions_and_limits_that_change_at_any_time(settings):
    rng = Random(3)

    def change_the_terms(turn):
        settings.ARENA_HOUSE = turn > 0
        if turn % 3 == 0:
            settings.ARENA_RULES, settings.ARENA_BATTLES_PER_HOUR = rng.choice([1, 2, 2, 3]), rng.choice([5, 12, 100])

    seen = play(14, 5, 36, unrest=0.2, before_hour=change_the_terms)
    assert seen["change of version"] > 2
    assert all(seen[each] for each in ("title", "dispute", "title fight waited", "full hour", "hunter"))


@pytest.mark.usefixtures("version_2")
def test_an_hour_stops_at_a_hundred_battles_and_the_house_then_enters_nobody(settings):
    for number in range(105):
        arenas.enter(f"player{number // 10}", [arenas.QUICK, arenas.SLOW][number % 2])
    arenas.enter("last")
    for hour in range(3):
        settings.ARENA_HOUSE = hour > 0
        arenas.run(hour)
    assert arenas.checked()["full hour"] == 2
    assert Record.objects.filter(gladiator__owner=None).count() == 1


def test_the_house_turned_off_and_on_again(settings):
    settings.ARENA_RULES = 1  # which has no hunters to count
    play(3, 1, 12, unrest=0.2, before_hour=lambda turn: setattr(settings, "ARENA_HOUSE", turn not in (8, 9)))
    house = Record.objects.filter(gladiator__owner=None)
    assert house.filter(entered_in=1).count() == 24
    assert list(house.in_arena().order_by("entry").values_list("entered_in", flat=True)) == [11, 12]


@pytest.mark.slow
@pytest.mark.one_database
@pytest.mark.django_db(transaction=True)  # in one transaction, PostgreSQL would drown in dead rows
@pytest.mark.usefixtures("version_2")
def test_two_hundred_simulated_hours_turn_over_every_title(settings):
    settings.ARENA_HOUSE = True
    call_command("simulate", "200", "--entries-per-day", "10", "--seed", "1", verbosity=0)
    seen = arenas.checked(refight=False)
    assert all(seen[f"{each} champion beaten"] for each in CLASSES)
    assert all(seen[each] for each in ("dispute", "belt", "champion retired", "withdraw", "decline_shots"))
    assert all(seen[each] for each in ("hunter", "title fight by form"))


@pytest.mark.slow
@pytest.mark.one_database
@pytest.mark.usefixtures("version_2")
def test_a_dozen_tortoises_do_not_jam_the_titles(settings):
    settings.ARENA_HOUSE = True
    for number in range(12):
        arenas.enter(f"player{number % 4}", examples.build("tortoise"))
    for hour in range(160):
        arenas.run(hour)
    title_fights = Battle.objects.filter(kind="title")
    assert title_fights.filter(first__name="Tortoise", second__name="Tortoise").count() > 0.03 * title_fights.count()
    assert title_fights.filter(outcome="timeout").count() < 0.03 * title_fights.count()


@pytest.mark.parametrize("change", [{"outcome": "timeout"}, {"luck": [1, 0]}, {"second": 0}, None])
def test_the_referee_objects_to_altered_history(change):
    arenas.play_roster(4, 2)
    records = arenas.exported()
    battle = records[-1]["battles"].pop()
    if change:
        records[-1]["battles"].append(battle | change)
    with pytest.raises(AssertionError, match="hour 2"):
        Referee(records)


def history_of_tossed_coins(seed, versions):
    """The roster's rules alone, with made-up outcomes: fast enough to reach their rare corners."""
    rng, roster, hour, hours, everyone = Random(seed), Roster(rules=VERSION_1), 0, [], {}
    outcomes = [Outcome.FIRST, Outcome.SECOND, *[Outcome.TIMEOUT] * rng.choice([0, 1, 4])]
    size, owners = rng.randint(5, 14), rng.randint(3, 12)
    for number in range(1, 81):
        hour += rng.choice(GAPS) if hours else 0
        rules = rules_numbered(versions[number // 9 % len(versions)])
        start, last_start = arenas.at(hour), datetime.fromisoformat(hours[-1]["starts_at"]) if hours else None
        is_night = rules.fight_nights and Nights(19, timedelta(hours=1)).next_held(start, last_start) == start
        roster.move_to(When(hour, is_fight_night=is_night), rules)
        roster.take_ranks()
        targets = rng.choice([list(roster.held()), roster.ranking])
        orders = [(rng.choice(targets), rng.choice(CHANGES))] if targets and rng.random() < 0.6 else []
        stable = [each for each in roster.entrants if each % owners == (len(everyone) + 1) % owners]
        if len(roster.entrants) < size and not (rules.few_rising and len(stable) >= 3):
            orders.append((len(everyone) + 1, "enter"))
        for gladiator, instruction in orders:
            carry_out(roster, Instruction(instruction), gladiator, gladiator % owners)
        roster.take_ranks()
        battles = []
        for step in battle_order(roster, limit=BATTLES_PER_HOUR):
            if isinstance(step, Dismissal):
                roster.dismiss_challenger(step.weight_class)
                continue
            pairing, outcome = step.pairing, rng.choice(outcomes)
            battle = {"kind": pairing.kind, "class": pairing.weight_class, "seed": 0, "outcome": outcome}
            luck = [roster.luck_of(pairing.first), roster.luck_of(pairing.second)]
            battles.append(battle | {"first": pairing.first, "second": pairing.second, "luck": luck})
            roster.record(pairing, outcome)
        everyone |= roster.entrants
        hours.append(
            {"record": "hour", "number": number, "starts_at": utc_text(arenas.at(hour)), "battles": battles}
            | {"orders": [{"gladiator": gladiator, "order": instruction} for gladiator, instruction in orders]}
            | {"cut_short": False, "house_plays": False, "rules_version": roster.rules.number, "battles_per_hour": 100}
            | {"fight_night": is_night}
        )
    return [
        {"record": "gladiator", "id": each.id, "owner": each.owner, "house": False, "build": {}}
        | {name: getattr(each.career, name) for name in ("wins", "losses", "draws", "rating")}
        | {"class": class_of(each, roster.titles), "luck": luck_of(each, roster.titles), "belts": list(each.belts)}
        for each in everyone.values()
    ] + hours


@pytest.mark.slow
def test_the_rare_turns_of_the_title_rules():
    histories = (history_of_tossed_coins(seed, [[1], [2], [1, 2]][seed % 3]) for seed in range(45, 90))
    seen = sum((Referee(history, refight=False).seen for history in histories), Counter())
    rare = {"champion stalled", "champion retired", "champion withdrew", "named challenger withdrew"}
    assert seen.keys() >= rare | {"named challenger stood down", "shot declined", "tenth meeting"}
    assert seen.keys() >= {"change of version", "title fight waited", "title fight by form"}


@pytest.mark.parametrize("seeds", [range(12), pytest.param(range(12, 90), marks=pytest.mark.slow)], ids=["few", "many"])
def test_under_version_3_nobody_fights_unrested_and_titles_wait_for_the_night(seeds):
    """The referee holds both for every battle, here across missed hours and changes of version."""
    histories = (history_of_tossed_coins(seed, [[3], [3, 3, 2], [3, 1, 3]][seed % 3]) for seed in seeds)
    seen = sum((Referee(history, refight=False).seen for history in histories), Counter())
    assert seen.keys() >= {"title fight waited", "title fight after a dispute", "late fight night", "belt"}
