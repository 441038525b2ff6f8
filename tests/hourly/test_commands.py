import json
import subprocess
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from arena_site.hourly.models import Arena
from arena_site.hourly.running import runner
from combat.models import Hour
from tests import examples
from tests.hourly import arenas
from tests.services import harness

DUELIST, CANNON = str(examples.build_path("duelist")), str(examples.build_path("cannon"))


def output(*arguments):
    out = StringIO()
    call_command(*arguments, stdout=out, verbosity=0)
    return out.getvalue()


def test_check_build():
    assert output("check_build", DUELIST) == "Duelist is legal, and costs 720 of 720 points.\n"
    assert json.loads(output("check_build", DUELIST, "--json")) == {"points": 720, "build": examples.build_data()}


@pytest.mark.parametrize("case", examples.rows("battles")[::10], ids=lambda case: str(case["seed"]))
def test_fight_gives_the_keys_of_the_worked_battles(case):
    files = [str(examples.build_path(case[side])) for side in ("first", "second")]
    told = json.loads(output("fight", *files, "--seed", case["seed"], "--luck", *case["luck"], "--json"))
    assert told.keys() > case.keys()
    assert all(told[key] == case[key] for key in case.keys() - {"first", "second"})
    assert sum(event["event"] == "shot" for event in told["events"]) == case["shots"]


def test_fight_prints_a_seed_that_gives_the_same_log_again():
    log = output("fight", DUELIST, CANNON)
    assert "\nRound 1\n" in log
    assert output("fight", DUELIST, CANNON, "--seed", log.split("seed ")[1].split(",")[0]) == log


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["check_build", "nowhere.json"], "nowhere.json cannot be read"),
        (["check_build", "."], "cannot be read"),
        (["check_build", __file__], "not valid JSON"),
        (["fight", DUELIST], "required: B"),
        (["fight", DUELIST, CANNON, "--seed", 2**53], "not a whole number from 0"),
        (["fight", DUELIST, CANNON, "--seed", "-1"], "not a whole number from 0"),
        (["fight", DUELIST, CANNON, "--luck", "0", "16"], "from 0 to 15"),
        (["simulate", "0"], "from 1 to"),
        (["simulate", "2", "--entries-per-day", "²"], "not a whole number"),
        (["serve", "--port", "70000"], "from 1 to 65535"),
        (["serve", "--workers", "0"], "from 1 to"),
        (["serve", "--demo", "--only", "beat"], "Leave out --only"),
    ],
)
def test_bad_arguments(arguments, words):
    with pytest.raises(CommandError, match=words):
        output(*arguments)


@pytest.mark.django_db
def test_run_hour_says_what_it_did(time_machine):
    time_machine.move_to(arenas.at(0.2))
    assert output("run_hour").startswith("Hour 1 (2026-01-31 16:00:00 UTC): 12 battles")
    assert output("run_hour") == "No hour is due.\n"
    Arena.objects.update(paused=True)
    assert output("run_hour") == "The arena is paused.\n"


@pytest.mark.django_db
def test_run_hour_reports_an_error_in_the_hour(monkeypatch):
    monkeypatch.setattr(runner, "battle_order", lambda *args, **options: 1 / 0)
    with pytest.raises(CommandError, match=r"Hour 1 failed \(attempt 1 of 3\).*ZeroDivisionError"):
        output("run_hour")


@pytest.mark.django_db
def test_simulate_leaves_the_current_hour_and_refuses_an_arena_in_use(time_machine):
    time_machine.move_to(arenas.at(3.2))
    assert output("simulate", 3, "--seed", 4).startswith("Played 3 hours")
    assert [hour.starts_at for hour in Hour.objects.order_by("pk")] == [arenas.at(each) for each in range(3)]
    with pytest.raises(CommandError, match="not empty"):
        output("simulate", 1)


@pytest.mark.django_db
def test_the_export_has_neither_drafts_nor_unfinished_hours_nor_players_names():
    entered = arenas.enter("annabel")
    arenas.enter("annabel", hour=5)
    arenas.draft("annabel")
    arenas.run(0)
    Hour.objects.filter(pk=arenas.run(1)[0].pk).update(finished=False)
    records = arenas.exported()
    assert [each["record"] for each in records] == ["gladiator"] * 25 + ["hour"]
    assert [each["id"] for each in records[:-1] if not each["house"]] == [entered.pk]
    assert len({each["owner"] for each in records[:-1]}) == 25
    assert "annabel" not in json.dumps(records)


@pytest.mark.services
class TestFromAShell:
    @pytest.fixture
    def homeless(self, tmp_path):
        (tmp_path / "file").touch()
        return harness.Arena(tmp_path, ARENA_DATA_DIR=str(tmp_path / "file" / "data"))

    def test_file_commands_need_no_database_or_data_folder(self, homeless):
        text = examples.build_path("duelist").read_text()
        assert "is legal" in homeless.output("check_build", "-", input=text)
        homeless.environment["PYTHONIOENCODING"] = "ascii"
        assert "\\u9f8d" in homeless.output("fight", "-", CANNON, input=text.replace("Duelist", "龍の拳"))
        assert homeless.refusal("check_build", "nowhere.json").count("\n") == 0

    def test_other_commands_name_the_data_folder(self, homeless):
        assert "ARENA_DATA_DIR" in homeless.refusal("audit")

    def test_a_database_that_is_not_set_up_or_is_not_one(self, tmp_path):
        arena = harness.Arena(tmp_path)
        assert "Run `migrate`" in arena.refusal("export_history")
        (tmp_path / "data" / "arena.sqlite3").write_text("junk" * 100)
        assert "The database cannot be used" in arena.refusal("run_hour")

    def test_a_bad_setting_gets_a_hint(self, tmp_path):
        assert "use a whole number" in harness.Arena(tmp_path, ARENA_HOUR_SECONDS="1h").refusal("run_hour")

    def test_a_reader_that_leaves_early_causes_no_complaint(self, homeless):
        command = [*harness.MANAGE, "check_build", DUELIST]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen(command, env=homeless.environment, **pipes) as process:
            process.stdout.close()
            assert process.stderr.read() == b""
