import json
import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests import examples


def odds(first, second, *options):
    out = StringIO()
    call_command("odds", str(examples.build_path(first)), str(examples.build_path(second)), *options, stdout=out)
    return out.getvalue()


@pytest.mark.parametrize("case", examples.rows("odds"), ids=lambda c: f"{c['first']}-{c['second']}")
def test_json_has_the_worked_odds(case):
    printed = json.loads(odds(case["first"], case["second"], "--json", "--luck", *map(str, case["luck"])))
    by_round = printed.pop("knockout_by_round")
    assert printed == pytest.approx(case["odds"], abs=1e-9)
    assert len(by_round) == 20
    assert sum(by_round) + printed["timeout"] == pytest.approx(1, abs=1e-9)


@pytest.mark.parametrize("case", examples.rows("odds"), ids=lambda c: f"{c['first']}-{c['second']}")
def test_text_has_the_outcomes_and_every_ending(case):
    text = odds(case["first"], case["second"], "--luck", *map(str, case["luck"]))
    outcomes, endings = (
        [float(number) / 100 for number in re.findall(r"([\d.]+)%", part)] for part in text.split("When the battle")
    )
    expected = [case["odds"][key] for key in ("first", "second", "double_knockout", "timeout")]
    assert outcomes == pytest.approx(expected, abs=1e-4)
    assert sum(endings) == pytest.approx(1, abs=2e-3)


def test_text_tells_twins_apart_and_names_their_luck():
    name = examples.build("duelist").name
    heading = odds("duelist", "duelist", "--luck", "1", "3").splitlines()[0]
    assert heading == f"{name} (first) with 1 Luck die against {name} (second) with 3 Luck dice"


def test_a_slim_chance_is_not_shown_as_none():
    assert "<0.01%  A later round" in odds("duelist", "duelist")


def test_a_missing_file_is_refused():
    with pytest.raises(CommandError, match="cannot be read"):
        odds("duelist", "nobody")


@pytest.mark.parametrize("dice", ["16", "x", "1.5"])
def test_impossible_luck_is_refused(dice):
    with pytest.raises(CommandError, match="from 0 to 15"):
        odds("duelist", "duelist", "--luck", "0", dice)
