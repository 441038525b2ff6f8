"""Every stored rating came from these sums. If a new openskill gives others, it cannot replay any arena's history."""

from importlib.metadata import version

import pytest

from combat.rules.career import Career, When, after_battle
from combat.rules.events import Outcome
from tests.services.harness import ROOT

ROOKIES = Career(), Career()
UNEVEN = Career(mu=28.5, sigma=4.25), Career(mu=22.0, sigma=7.0)
ROOKIE_SIGMAS = 8.06590141354368, 8.06590141354368
UNEVEN_SIGMAS = 4.214781622563446, 6.731381032118657


@pytest.mark.parametrize(
    ("careers", "outcome", "mus", "sigmas"),
    [
        (ROOKIES, Outcome.FIRST, (27.635389493140497, 22.364610506859503), ROOKIE_SIGMAS),
        (ROOKIES, Outcome.SECOND, (22.364610506859503, 27.635389493140497), ROOKIE_SIGMAS),
        (ROOKIES, Outcome.TIMEOUT, (25.0, 25.0), ROOKIE_SIGMAS),
        (UNEVEN, Outcome.FIRST, (29.116593407960117, 20.32770957725805), UNEVEN_SIGMAS),
        (UNEVEN, Outcome.SECOND, (27.325682944866948, 25.18491754729975), UNEVEN_SIGMAS),
        (UNEVEN, Outcome.TIMEOUT, (28.221138176413533, 22.7563135622789), UNEVEN_SIGMAS),
        (UNEVEN, Outcome.DOUBLE_KNOCKOUT, (28.221138176413533, 22.7563135622789), UNEVEN_SIGMAS),
    ],
)
def test_ratings_after_a_win_a_loss_and_a_draw(careers, outcome, mus, sigmas):
    after = after_battle(*careers, outcome, When(0))
    assert [career.mu for career in after] == pytest.approx(mus, abs=1e-12)
    assert [career.sigma for career in after] == pytest.approx(sigmas, abs=1e-12)


def test_the_rater_is_required_at_exactly_the_version_tested():
    assert f"openskill=={version('openskill')}" in (ROOT / "requirements.txt").read_text().splitlines()
