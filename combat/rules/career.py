"""A gladiator's results so far, and how a battle changes them."""

from dataclasses import dataclass
from datetime import UTC, date, datetime

from openskill.models import PlackettLuce

from combat.rules.events import Outcome, Result

OPENING_FIGHTS = 40
FORM_FIGHTS = 50

_RATER = PlackettLuce()
_PLACES = {0: [1.0, 2.0], 1: [2.0, 1.0], None: [1.0, 1.0]}


@dataclass(frozen=True, slots=True)
class When:
    hour: int
    """Game hours since the arena opened, missed ones included."""
    month: int = 0
    """The calendar month, as 202701."""
    is_fight_night: bool = False


def month_of(moment: datetime) -> int:
    moment = moment.astimezone(UTC)
    return moment.year * 100 + moment.month


def first_day_of(month: int) -> date:
    return date(*divmod(month, 100), 1)


@dataclass(frozen=True, slots=True)
class Career:
    wins: int = 0
    losses: int = 0
    draws: int = 0
    mu: float = _RATER.mu
    sigma: float = _RATER.sigma
    last_battle_hour: int | None = None
    streak: int = 0
    best_streak: int = 0
    opening_wins: int = 0
    month: int = 0
    """The month of the latest battle, in which `month_wins`, `month_losses` and `month_draws` are counted."""
    month_wins: int = 0
    month_losses: int = 0
    month_draws: int = 0
    recent_fights: int = 0
    """A bit for each of its last 50 fights, set for a win. The latest is the lowest."""

    @property
    def fights(self) -> int:
        return self.wins + self.losses

    @property
    def battles(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def opening_losses(self) -> int:
        return min(self.fights, OPENING_FIGHTS) - self.opening_wins

    @property
    def form(self) -> int:
        """Its wins in its last 50 fights."""
        return self.recent_fights.bit_count()

    @property
    def form_fights(self) -> int:
        return min(self.fights, FORM_FIGHTS)

    def wins_to_reach_form(self, form: int) -> int:
        """Returns the fewest wins in a row that reach this form. A win adds nothing if it pushes out another."""
        recent, wins = self.recent_fights, 0
        while recent.bit_count() < min(form, FORM_FIGHTS):
            recent, wins = with_fight(recent, won=True), wins + 1
        return wins

    @property
    def rating(self) -> float:
        return self.mu - 3 * self.sigma


def with_fight(recent_fights: int, won: bool) -> int:
    return (recent_fights << 1 | won) % (1 << FORM_FIGHTS)


def after_battle(first: Career, second: Career, outcome: Outcome, when: When) -> tuple[Career, Career]:
    teams = [[_RATER.rating(career.mu, career.sigma)] for career in (first, second)]
    (first_skill,), (second_skill,) = _RATER.rate(teams, ranks=_PLACES[outcome.winner])
    return (
        _advanced(first, outcome.result_for(0), first_skill.mu, first_skill.sigma, when),
        _advanced(second, outcome.result_for(1), second_skill.mu, second_skill.sigma, when),
    )


def _advanced(career: Career, result: Result, mu: float, sigma: float, when: When) -> Career:
    won, lost, drew = result is Result.WIN, result is Result.LOSS, result is Result.DRAW
    month = career if career.month == when.month else Career()
    streak = career.streak + 1 if won else 0
    return Career(
        wins=career.wins + won,
        losses=career.losses + lost,
        draws=career.draws + drew,
        mu=mu,
        sigma=sigma,
        last_battle_hour=when.hour,
        streak=streak,
        best_streak=max(career.best_streak, streak),
        opening_wins=career.opening_wins + (won and career.fights < OPENING_FIGHTS),
        month=when.month,
        month_wins=month.month_wins + won,
        month_losses=month.month_losses + lost,
        month_draws=month.month_draws + drew,
        recent_fights=career.recent_fights if drew else with_fight(career.recent_fights, won),
    )
