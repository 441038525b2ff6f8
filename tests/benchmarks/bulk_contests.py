"""Adds a club, contests and gauntlets up to today's, and the news to a bulk-loaded arena. They would fail the audit."""

from datetime import timedelta
from random import Random

from django.db import connection, transaction
from django.utils import timezone

from arena_site.accounts.models import Player
from arena_site.clubs.models import Club, Membership
from arena_site.contests import season_scoring
from arena_site.contests.lifecycle import open_contest
from arena_site.contests.models import Answer, Award, Entry, Puzzle, SeasonLine, State, StoredTie
from arena_site.contests.rules import formats, trials
from arena_site.contests.rules.days import Day
from arena_site.contests.rules.formats import Format
from arena_site.contests.rules.matches import Game, Match
from arena_site.contests.signals import announce
from arena_site.gauntlet.models import Gauntlet, Run
from arena_site.gauntlet.rules.scores import wins_in
from arena_site.gauntlet.rules.tracks import Track
from arena_site.news.from_hours import tell_of_hours
from combat.models import Hour
from combat.rules.events import Outcome
from gladiators.rules.twists import OPEN
from tests.benchmarks.bulk import BUILDS
from tests.gauntlet.runs import CASES, PAR_CHOICES

# Each day. The first player, whose pages are measured, is in the cup, the puzzle, the league and three of the duels.
PLAYERS, IN_THE_CUP, IN_THE_CLUB, IN_THE_LEAGUE, DUELS = 200, 128, 24, 12, 50


@transaction.atomic
def load(days):
    """So many days that have ended, and today."""
    if Puzzle.objects.exists():
        return
    history, now = _History(), timezone.now()
    tell_of_hours()
    for number in range(1, days + 2):
        history.add_day(number, Day.at(now - timedelta(days=days + 1 - number), 3600), is_over=number <= days)
    SeasonLine.objects.bulk_create(season_scoring.lines_from(Award.objects.all()))
    season_scoring.crown_winners(now)
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")  # as autovacuum would have


class _History:
    def __init__(self):
        self.rng, self.hour = Random(1), Hour.objects.last()
        self.players = list(Player.objects.order_by("pk").values_list("pk", flat=True)[:PLAYERS])
        self.club = Club.objects.create(name="The Works", founder_id=self.players[0], invitation="invitation")
        Membership.objects.bulk_create(Membership(club=self.club, player_id=pk) for pk in self.players[:IN_THE_CLUB])
        self.fields = [Entry.fields_for(build) for build in BUILDS]

    def add_day(self, number, day, is_over):
        first, *others = self.players
        cup = self._contest(Format.CUP, day, self.players[:IN_THE_CUP], is_over, daily=True)
        self._contest(
            Format.LEAGUE,
            day,
            self.players[:IN_THE_LEAGUE],
            is_over,
            name="Works League",
            host_id=first,
            club=self.club,
        )
        for count in range(DUELS):
            pair = [first, others[count]] if count < 3 else self.rng.sample(others, 2)
            self._contest(Format.DUEL, day, pair, is_over, host_id=pair[0], opponent_id=pair[1])
        self._gauntlet(number, day)
        bosses = [build.to_data() for build in BUILDS[:3]]
        puzzle = Puzzle.objects.create(
            number=number,
            day=day.number,
            starts_at=day.starts_at,
            ends_at=day.ends_at,
            twist_key="open",
            bosses_data=bosses,
            par=trials.HIGHEST_PAR,
            par_data=bosses[0],
            cup=cup,
        )
        Answer.objects.bulk_create(self._answer(puzzle, player) for player in self.players)
        Award.objects.bulk_create(season_scoring.for_puzzle(player, puzzle, day.starts_at) for player in self.players)

    def _answer(self, puzzle, player):
        score = self.rng.randint(634, 949)
        marks = {"chance": score / 1000, "score": score, "points": 640, "stars": 2, "streak": puzzle.pk}
        build = self.fields[player % len(BUILDS)]
        return Answer(puzzle=puzzle, owner_id=player, answered_at=puzzle.starts_at, **marks, **build)

    def _gauntlet(self, number, day):
        """Every player has finished it, with the same choices."""
        track = Track.from_data(CASES[0])
        times = {"day": day.number, "starts_at": day.starts_at, "ends_at": day.ends_at}
        gauntlet = Gauntlet.objects.create(
            number=number, **times, track_data=track.to_data(), par=7.5, par_choices=PAR_CHOICES
        )
        fights = [track.fight_after(PAR_CHOICES[:step], choice, step) for step, choice in enumerate(PAR_CHOICES)]
        totals = {"fight_count": 10, "counted": 10, "wins": wins_in(fights), "finished_at": day.starts_at}
        Run.objects.bulk_create(
            Run(
                gauntlet=gauntlet,
                owner_id=pk,
                name="Runner",
                fights_data=[each.to_stored() for each in fights],
                **totals,
            )
            for pk in self.players
        )

    def _contest(self, kind, day, players, is_over, **details):
        contest = open_contest(kind, OPEN, day.ends_at, self.rng, **details)
        entered = players if is_over or kind is not Format.DUEL else players[:1]
        entries = [Entry(contest=contest, owner_id=each, **self.fields[each % len(BUILDS)]) for each in entered]
        ties = self._results(kind, len(entries)) if is_over else []
        ranks = formats.final_ranks(kind, len(entries), ties) if ties else []
        for place, prize in enumerate(contest.prizes_for(ranks)):
            entries[place].place, entries[place].rank, entries[place].prize = place, ranks[place], prize
        Entry.objects.bulk_create(entries)
        if ties:
            StoredTie.objects.bulk_create(StoredTie.of(tie, contest, self.hour.number, entries) for tie in ties)
            contest.state, contest.rounds_done = State.FINISHED, ties[-1].round
            contest.winner = min(entries, key=lambda entry: entry.rank)
            contest.save()
            announce(contest)
        return contest

    def _results(self, kind, size):
        """The first player wins every tie, so that its pages are alike in any arena, and its cabinet is full."""
        ties = []
        while due := formats.next_round(kind, size, ties):
            for tie in due:
                outcome = self.rng.choice([Outcome.FIRST, Outcome.SECOND]) if tie.first else Outcome.FIRST
                ties.append(Match(tie.round, tie.slot, *tie.places, (Game(1, outcome), Game(2, outcome))))
        return ties
