"""An arena that release 3 wrote opens whole in today's code. If one of these fails, mend the code, not the files."""

import pytest

from tests.release import kept

SAID = kept.said("v3")
KEYS = SAID["keys"]
AT_THAT_TIME = f"import time_machine; time_machine.travel({KEYS['now']!r}).start()"
COMING_BACK = f"""{AT_THAT_TIME}
from django.test import Client
player, visitor = Client(headers={{"Host": "localhost"}}), Client(headers={{"Host": "localhost"}})
player.cookies["sessionid"], visitor.cookies["sessionid"] = {KEYS["session"]!r}, {KEYS["visitor"]!r}
print(player.get("/accounts/data.json").json()["name"])
print("9 of 72 stars" in visitor.get("/learn/").text, "Waiting Warrior" in visitor.get("/build/").text)
"""
DEVICES = f"""{AT_THAT_TIME}
from arena_site.news.models import Device
from arena_site.notifications.push import sessions, signing
for each in Device.objects.order_by("pk"):
    print(each.endpoint.rpartition("/")[2], sessions.is_signed_in(each), each.server_key == signing.public_key())
"""
A_WEEK_OF_PLANS_AND_PICKS = """
from datetime import timedelta
from arena_site.accounts.models import Player
from arena_site.fight_night.pick_scoring import score_picks
from arena_site.fight_night.simulation import act_after
from arena_site.hourly.running.runner import run_due_hours
from combat.models import Hour
start, players = Hour.objects.last().starts_at, list(Player.objects.filter(is_active=True).order_by("pk"))
for step in range(1, 7 * 24 + 1):
    act_after(*run_due_hours(start + timedelta(hours=step), secret=f"week {step}", effort=200), players)
score_picks()
"""
TAKING_A_FORMER_NAME = """
from arena_site.accounts.name_validation import checked_name
checked_name("GRAWL1X")
"""


@pytest.fixture
def version():
    return "v3"


@pytest.mark.parametrize("stack", ["embedded"])
def test_it_audits_clean_and_its_open_browsers_go_on(released_arena):
    released_arena.output("migrate")
    assert released_arena.output("audit") == SAID["audit"]
    assert released_arena.python(COMING_BACK).splitlines() == ["Brutus", "True True"]


@pytest.mark.services
def test_its_devices_go_on_while_their_sessions_do_and_its_former_names_stay_taken(released_arena):
    released_arena.output("migrate")
    devices = released_arena.python(DEVICES).splitlines()
    assert devices == ["phone True True", "tablet True True", "lost-phone False True"]
    assert "no longer be used" in released_arena.run("shell", "--command", TAKING_A_FORMER_NAME).stderr


@pytest.mark.services
def test_it_migrates_audits_clean_says_the_same_and_plays_on(released_arena, stack):
    arena = released_arena
    arena.output("migrate")
    assert arena.output("audit") == SAID["audit"]
    said = SAID["answers"] | {"feed": SAID["feeds"][stack]}
    assert kept.changed_answers(said, kept.observe(arena, KEYS)) == []
    assert list(kept.changes(SAID["finished_hour"], kept.finish_the_hour(arena))) == []
    assert list(kept.changes(SAID["finished_contests"], kept.finish_the_contests(arena))) == []
    assert arena.query("SELECT count(*) FROM hourly_order WHERE hour_id IS NULL OR refusal <> ''") == [(0,)]
    arena.check()


@pytest.mark.parametrize("stack", ["embedded"])
def test_it_has_some_of_everything_that_release_3_added(released_arena):
    for rows in (
        "combat_hour WHERE rules_version = 3 AND fight_night AND battle_count > 0 AND NOT finished",
        "combat_battle JOIN combat_hour ON hour_id = number WHERE fight_night AND kind = 'title'",
        "gladiators_gladiator WHERE heir_of_id IS NOT NULL AND stage = 'entered'",
        "hourly_order WHERE for_heir_id IS NOT NULL AND hour_id IS NULL",
        "contests_puzzle WHERE json_array_length(bosses_data) = 3",
        "contests_entry WHERE watched_round < last_round",
        "lessons_solution",
        "laurels_laurel WHERE earned_at IS NOT NULL",
        "laurels_laurel WHERE earned_at IS NULL",
        "news_device",
        "news_muted",
        "news_item WHERE topic = 'card_ready'",
        "socialaccount_socialaccount",
    ):
        assert released_arena.query(f"SELECT 1 FROM {rows}"), rows
    assert sum(path.stat().st_size for path in (kept.HERE / "v3").iterdir()) < 2_000_000


@pytest.mark.services
def test_an_upgrade_that_was_cut_short_keeps_its_first_backup_as_the_only_one(released_arena):
    arena = released_arena
    arena.environment["ARENA_BACKUPS"] = "7"
    assert "Backed up" in arena.output("migrate", "accounts", "0007")
    (first,) = (arena.folder / "data/backups").iterdir()
    assert f"The backup from before it is {first}" in arena.output("migrate")
    assert list(first.parent.iterdir()) == [first]


@pytest.mark.services
def test_it_goes_to_version_4_plays_a_week_goes_back_and_audits_clean(released_arena):
    arena = released_arena
    arena.output("migrate")
    kept.finish_the_hour(arena)
    arena.environment["ARENA_RULES"] = "4"
    arena.python(A_WEEK_OF_PLANS_AND_PICKS)
    arena.environment["ARENA_RULES"] = "3"
    kept.run_hours(arena, 25)
    assert arena.query("SELECT DISTINCT rules_version FROM combat_battle WHERE plans IS NOT NULL") == [(4,)]
    assert arena.query("SELECT 1 FROM hourly_sealedplan WHERE battle_id IS NOT NULL")
    assert arena.query("SELECT 1 FROM fight_night_pick WHERE points > 0")
    assert arena.history()[-1]["rules_version"] == 3
    arena.check()
