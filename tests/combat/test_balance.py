import json
from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command

from combat.rules.balance import average, over_by
from combat.rules.odds import Odds, exact_odds
from combat.rules.search import best_reply
from gladiators.rules.costs import BUDGET
from gladiators.rules.starters import STARTERS
from gladiators.rules.twists import OPEN
from gladiators.rules.validation import validate


def balance(*options):
    out = StringIO()
    call_command("balance", "--effort", "8", *options, stdout=out)
    return out.getvalue()


def test_the_search_finds_a_counter():
    opponent = STARTERS[0].build
    assert exact_odds(best_reply([opponent], Random(1), 300, bout=False, twist=OPEN), opponent, bout=False).first > 0.9


def test_average_odds_give_the_length_of_a_typical_battle():
    quick, endless = Odds(1, 0, 0, 0, (0.5, 0.5, *[0] * 18)), Odds(0, 0, 0, 1, (0,) * 20)
    mixed = average([quick, endless])
    assert mixed.first == 0.5
    assert mixed.timeout == 0.5
    assert [over_by(mixed, share) for share in (0.25, 0.5, 0.9)] == [1, 2, 20]


def test_json_has_a_legal_reply_to_each_starter_and_to_all():
    report = json.loads(balance("--json"))
    assert [reply["against"] for reply in report["replies"]] == [*(starter.key for starter in STARTERS), "all"]
    for reply in *report["replies"], report["bout_reply"]:
        validate(reply["build"], twist=OPEN)
        assert sum(reply["points"].values()) == BUDGET
    assert all(report["bout_endings"][kind]["timeout"] <= odds["timeout"] for kind, odds in report["endings"].items())
    for odds in *report["endings"].values(), *report["bout_endings"].values():
        assert sum(odds["knockout_by_round"]) + odds["timeout"] == pytest.approx(1)


def test_the_seed_decides_the_report():
    text = balance("--seed", "1")
    assert text == balance("--seed", "1") != balance("--seed", "2")
    assert all(
        word in text for word in ("Best reply to", "Timeout", "regeneration", "Reply to all, in bouts", "Bouts of")
    )


def test_no_effort_is_refused():
    with pytest.raises(CommandError, match="from 1 to"):
        balance("--effort", "0")
