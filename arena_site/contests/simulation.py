"""Has a simulation's made-up players found a club and enter contests, through the real services."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from random import Random

from arena_site.accounts.models import Player
from arena_site.clubs import membership
from arena_site.clubs.models import Club
from arena_site.common import clock
from arena_site.contests.models import Puzzle
from arena_site.contests.rules import days
from arena_site.contests.rules.formats import Format
from arena_site.contests.rules.puzzles import opening_build
from arena_site.contests.scheduler import follow_hours
from arena_site.contests.services import dueling, hosting
from arena_site.contests.services.puzzle_answers import answer_puzzle
from arena_site.contests.services.sealed_entries import Refused, seal
from arena_site.hourly.simulated_players import SimulatedPlayers
from combat.models import Hour
from combat.rules.search import outcome_of
from gladiators.rules.build import Build
from gladiators.rules.invented_names import with_invented_names
from gladiators.rules.random_builds import generate_build
from gladiators.rules.twist_fitting import fitted
from gladiators.rules.twists import TWISTS, Twist

_EFFORT = days.EFFORT // 8
_PUZZLERS_EFFORT = (8, 80)
_REGULARS = 24
_GUESTS = (3, 6)
_HOURS_TO_CLOSE = 2
# The players do each of these things once in so many hours.
_CUP_ENTRIES, _ANSWERS, _DUELS, _JOININGS, _HOSTINGS = 2, 4, 5, 6, 12
_TAUNTS = ("Bring a towel.", "I have read your scouting report.", "This will not take long.", "")
_NAMES = ("Lunchtime", "Back Alley", "Grudge", "Night Shift")


def with_contests(hours: Iterable[Hour], seed: int, crowd: SimulatedPlayers) -> Iterator[Hour]:
    """Adds contests to simulated hours. It has its own dice, so the hours stay those that the seed gives."""
    rng = Random(f"contests {seed}")
    for hour in hours:
        follow_hours(hour.starts_at, _EFFORT, rng)
        if players := crowd.players[:_REGULARS]:
            with suppress(Refused):  # A player has reached a limit.
                _Regulars(players, rng, hour.starts_at + clock.hour_length() / 2).act(hour.number)
        yield hour


class _Regulars:
    def __init__(self, players: list[Player], rng: Random, now: datetime) -> None:
        self.players, self.rng, self.now = players, rng, now

    def act(self, hour: int) -> None:
        today = Puzzle.objects.select_related("cup").latest("pk")
        if hour % _CUP_ENTRIES == 0:
            seal(self.rng.choice(self.players), today.cup, self._build(today.cup.twist), self.now)
        if hour % _ANSWERS == 0:
            self._answer(today)
        if hour % _DUELS == 0 and len(self.players) > 1:
            self._duel()
        if hour % _JOININGS == 0:
            self._join_the_club()
        if hour % _HOSTINGS == 0:
            self._host(Format.CUP if hour // _HOSTINGS % 2 else Format.LEAGUE)

    def _build(self, twist: Twist) -> Build:
        return fitted(generate_build(self.rng), twist)

    def _twist(self) -> Twist:
        return self.rng.choice(list(TWISTS.values()))

    def _answer(self, puzzle: Puzzle) -> None:
        rng = self.rng
        found = outcome_of(puzzle.trial.answer(rng, rng.randint(*_PUZZLERS_EFFORT), [opening_build(puzzle.trial)]))
        answer_puzzle(rng.choice(self.players), puzzle, with_invented_names(found, rng), self.now)

    def _duel(self) -> None:
        rng, twist = self.rng, self._twist()
        challenger, opponent = rng.sample(self.players, 2)
        named = rng.choice([opponent, None])
        duel = dueling.challenge(
            challenger, twist, self._build(twist), rng.choice(_TAUNTS), named, now=self.now, rng=rng
        )
        dueling.answer(opponent, duel, self._build(twist), self.now)

    def _join_the_club(self) -> None:
        """The first player to come founds the club. Each enters its weekly league, if that is open."""
        player = self.rng.choice(self.players)
        club = Club.objects.first()
        if club is None:
            club = membership.found(player, "The Regulars", now=self.now)
            Club.objects.update(has_weekly_league=True)
        membership.join(player, club.invitation)
        for league in club.contests.taking_entries(self.now):
            seal(player, league, self._build(league.twist), self.now)

    def _host(self, kind: Format) -> None:
        rng = self.rng
        guests = rng.sample(self.players, min(rng.randint(*_GUESTS), len(self.players)))
        name = f"The {rng.choice(_NAMES)} {kind.capitalize()}"
        contest = hosting.host(guests[0], kind, name, self._twist(), _HOURS_TO_CLOSE, now=self.now, rng=rng)
        for guest in guests:
            seal(guest, contest, self._build(contest.twist), self.now)
