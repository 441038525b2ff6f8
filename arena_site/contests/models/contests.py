"""Duels, cups and leagues, with their entries and matches."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from arena_site.accounts.models import Report, one_open_report
from arena_site.clubs.models import Club
from arena_site.common.database import count_of
from arena_site.contests.rules import limits
from arena_site.contests.rules.formats import Format, round_count, winner_among
from arena_site.contests.rules.matches import Game, Match
from combat.models import Hour
from combat.rules.events import Outcome
from gladiators.models import StoredBuild
from gladiators.rules.names import LONGEST_MOTTO, LONGEST_NAME
from gladiators.rules.twists import TWISTS, Twist


class State(models.TextChoices):
    OPEN = "open", "Not drawn yet"
    RUNNING = "running"
    FINISHED = "finished"
    DECLINED = "declined"
    LAPSED = "lapsed"
    CALLED_OFF = "called_off"


UNFOUGHT = (State.DECLINED, State.LAPSED, State.CALLED_OFF)
TIME_TO_WATCH = timedelta(days=7)
"""An entry's matches count as watched this long after the latest. It is a real week, however short the hours are."""

_UNWATCHED = models.Q(watched_round__lt=models.F("last_round"))


class Prize(models.TextChoices):
    """What an entry adds to its owner's trophies."""

    DAILY_CUP = "daily_cup"
    HOSTED_CUP = "hosted_cup"
    LEAGUE = "league"
    DUEL_WON = "duel_won"
    DUEL_DRAWN = "duel_drawn"
    DUEL_LOST = "duel_lost"


class ContestQuerySet(models.QuerySet["Contest"]):
    def duels(self) -> Self:
        return self.filter(kind=Format.DUEL)

    def hosted(self) -> Self:
        return self.filter(daily=False).exclude(kind=Format.DUEL)

    def taking_entries(self, now: datetime | None = None) -> Self:
        return self.filter(state=State.OPEN, closes_at__gt=now or timezone.now())

    def unfinished(self) -> Self:
        return self.filter(state__in=(State.OPEN, State.RUNNING))

    def drawn(self) -> Self:
        """Selects the contests whose draw has been made.

        It excludes the other states, or SQLite would scan every finished contest by the index on `state`.
        """
        return self.exclude(state__in=(State.OPEN, *UNFOUGHT))

    def with_entry_count(self) -> Self:
        return self.annotate(entry_count=count_of(Entry.objects.filter(contest=models.OuterRef("pk"))))

    def listed_for(self, player_id: int) -> Self:
        """Adds what a row of a list shows to this player."""
        own = Entry.objects.filter(contest=models.OuterRef("pk"), owner=player_id)
        rows = self.with_entry_count().select_related("winner__owner").defer("winner__build_data")
        is_unwatched = models.Exists(own.unwatched_by(player_id))
        return rows.annotate(has_entered=models.Exists(own), own_rank=own.values("rank"), is_unwatched=is_unwatched)


class Contest(models.Model):
    """A duel, a cup or a league. Only the daily cup is public: the rest are reached by their token."""

    kind = models.CharField(max_length=6, choices=[(each.value, each.capitalize()) for each in Format])
    twist_key = models.CharField("twist", max_length=20)
    daily = models.BooleanField(default=False)
    name = models.CharField(max_length=LONGEST_NAME, blank=True, help_text="Of a hosted cup or league.")
    taunt = models.CharField(max_length=LONGEST_MOTTO, blank=True, help_text="Of a duel.")
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", help_text="In a duel, the challenger."
    )
    opponent = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        related_name="+",
        db_index=False,
        help_text="In a duel, whoever was named or has answered.",
    )
    club = models.ForeignKey(
        Club, models.PROTECT, null=True, related_name="contests", help_text="Only its members may enter."
    )
    league_number = models.IntegerField(null=True, help_text="Counts a club's weekly leagues, and names this one.")
    token = models.CharField(max_length=12, unique=True)
    secret = models.CharField(max_length=64, help_text="The lot and every seed come from this.")
    form_token = models.UUIDField(null=True, unique=True, help_text="Makes a form that is sent twice open one contest.")
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    opened_at = models.DateTimeField(null=True, help_text="When a player opened it, for the daily quotas.")
    closes_at = models.DateTimeField(help_text="For a duel, when it will lapse or when it was answered.")
    rounds_done = models.SmallIntegerField(default=0)
    winner = models.ForeignKey("Entry", models.PROTECT, null=True, related_name="+")

    objects = ContestQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["state", "closes_at"], name="contest_due"),
            models.Index(fields=["opponent", "state"], name="contest_challenged"),
            models.Index(fields=["id"], condition=models.Q(daily=True), name="contest_daily"),
        ]

    def __str__(self) -> str:
        """Returns a name that can stand alone, in the reader's language unless a player chose it."""
        if self.name:
            return self.name
        if self.league_number:
            return _("Weekly League %(number)s") % {"number": self.league_number}
        names = {Format.DUEL: _("%(twist)s duel"), Format.CUP: _("%(twist)s Cup"), Format.LEAGUE: _("%(twist)s League")}
        return names[self.format] % {"twist": self.twist.name}

    def get_absolute_url(self) -> str:
        return reverse("duel" if self.is_duel else "cup", args=[self.pk if self.daily else self.token])

    @property
    def format(self) -> Format:
        return Format(self.kind)

    @property
    def is_duel(self) -> bool:
        return self.kind == Format.DUEL

    def is_managed_by(self, player_id: int | None) -> bool:
        """A club's founder may close it early or cancel it, and so may its host while in that club."""
        is_host = player_id is not None and player_id == self.host_id
        if self.club is None:
            return is_host
        return player_id == self.club.founder_id or (
            is_host and self.club.memberships.filter(player=player_id).exists()
        )

    def first_two_drawn(self) -> "list[Entry]":
        return list(self.entries.revealed().select_related("owner").order_by("place")[:2]) if self.is_drawn else []

    @property
    def twist(self) -> Twist:
        return TWISTS[self.twist_key]

    @property
    def most_entries(self) -> int:
        hosted = {Format.DUEL: 2, Format.CUP: limits.MOST_IN_A_HOSTED_CUP, Format.LEAGUE: limits.MOST_IN_A_LEAGUE}
        return limits.MOST_IN_THE_DAILY_CUP if self.daily else hosted[self.format]

    def takes_entries(self, now: datetime | None = None) -> bool:
        """Entries close by the clock, before any worker has noticed."""
        return self.state == State.OPEN and (now or timezone.now()) < self.closes_at

    @property
    def has_expired(self) -> bool:
        return self.is_duel and self.state in (State.OPEN, State.LAPSED) and not self.takes_entries()

    @property
    def is_drawn(self) -> bool:
        return self.state in (State.RUNNING, State.FINISHED)

    @property
    def progress(self) -> str:
        """Returns a text that changes whenever the contest's page has more to tell."""
        return f"{self.state}-{self.rounds_done}-{self.takes_entries():d}"

    def rounds_for(self, entries: int) -> int:
        return round_count(self.format, entries)

    def prizes_for(self, ranks: Sequence[int]) -> list[str]:
        if self.is_duel and winner_among(ranks) is None:
            return [Prize.DUEL_DRAWN] * len(ranks)
        prizes = {Format.DUEL: Prize.DUEL_WON, Format.CUP: Prize.HOSTED_CUP, Format.LEAGUE: Prize.LEAGUE}
        first = Prize.DAILY_CUP if self.daily else prizes[self.format]
        other = Prize.DUEL_LOST if self.is_duel else ""
        return [first if rank == 1 else other for rank in ranks]

    def matches(self) -> list[Match]:
        rows = self.stored_ties.order_by("round", "slot").values_list("round", "slot", "first", "second", "games")
        return [StoredTie.read(*row) for row in rows]


class EntryQuerySet(models.QuerySet["Entry"]):
    def revealed(self) -> Self:
        """Anyone but its owner may be shown an entry only once it is revealed."""
        return self.filter(place__isnull=False)

    def sealed(self) -> Self:
        return self.filter(place=None)

    def unwatched_by(self, player: object) -> Self:
        """While a player has an unwatched entry, no page tells them how its contest stands."""
        return self.filter(_UNWATCHED, owner=player, last_fought_at__gt=timezone.now() - TIME_TO_WATCH)

    def record_match(self, round_number: int) -> None:
        """Starts the week in which to watch. Matches whose week has already run out are not hidden again."""
        now = timezone.now()
        self.filter(last_fought_at__lte=now - TIME_TO_WATCH).mark_watched(models.F("last_round"))
        self.update(last_round=round_number, last_fought_at=now)

    def mark_watched(self, through_round: int | models.F) -> None:
        self.filter(watched_round__lt=through_round).update(watched_round=through_round)


class Entry(StoredBuild):
    """A build in a contest. The house's entries have no owner."""

    contest = models.ForeignKey(Contest, models.PROTECT, related_name="entries", db_index=False)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="entries", db_index=False
    )
    place = models.SmallIntegerField(null=True, help_text="Its place in the draw, from 0. Null while it is sealed.")
    rank = models.SmallIntegerField(null=True, help_text="Its rank once the contest has ended.")
    prize = models.CharField(
        max_length=10, choices=Prize, blank=True, help_text="Stored so that an index can count trophies."
    )
    last_round = models.SmallIntegerField(default=0, db_default=0, help_text="The round of its latest match.")
    watched_round = models.SmallIntegerField(
        default=0, db_default=0, help_text="The last round that its owner watched."
    )
    last_fought_at = models.DateTimeField(null=True, help_text="When its latest match was stored, by the real clock.")

    objects = EntryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["contest", "owner"], name="one_entry_a_player"),
            models.UniqueConstraint(fields=["contest", "place"], name="one_entry_a_place"),
        ]
        indexes = [
            models.Index(fields=["owner"], condition=_UNWATCHED, name="entry_unwatched"),
            models.Index(fields=["owner", "prize", "contest"], name="entry_prizes"),
        ]

    @property
    def is_house(self) -> bool:
        return self.owner_id is None

    @property
    def has_matches_to_watch(self) -> bool:
        """Says of one entry what `unwatched_by` asks of the database."""
        is_recent = self.last_fought_at is not None and self.last_fought_at > timezone.now() - TIME_TO_WATCH
        return is_recent and self.watched_round < self.last_round

    def is_still_to_watch(self, round_number: int) -> bool:
        return self.has_matches_to_watch and self.watched_round < round_number <= self.last_round


class StoredTie(models.Model):
    """A match, under the name that its table has. Its fights are replayed from their seeds to be watched."""

    contest = models.ForeignKey(Contest, models.PROTECT, related_name="stored_ties", db_index=False)
    round = models.SmallIntegerField()
    slot = models.SmallIntegerField()
    hour = models.ForeignKey(Hour, models.PROTECT, null=True, related_name="+", db_index=False)
    first = models.SmallIntegerField(help_text="A place in the draw.")
    second = models.SmallIntegerField()
    games = models.JSONField(help_text="[seed, outcome] for each.")
    won_by = models.BigIntegerField(null=True, help_text="A player's id, for a club's grid of who has beaten whom.")
    lost_by = models.BigIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["contest", "round", "slot"], name="one_tie_a_slot")]
        indexes = [models.Index(fields=["won_by", "lost_by"], name="tie_players")]

    @classmethod
    def of(cls, match: Match, contest: Contest, hour: int | None, entries: Sequence[Entry]) -> Self:
        games = [[game.seed, game.outcome.value] for game in match.games]
        row = cls(contest=contest, round=match.round, slot=match.slot, hour_id=hour, games=games)
        row.first, row.second = match.places
        if match.winner is not None:
            row.won_by = entries[match.winner].owner_id
            row.lost_by = entries[match.goes_out].owner_id
        return row

    @staticmethod
    def read(number: int, slot: int, first: int, second: int, games: list[tuple[int, str]]) -> Match:
        return Match(number, slot, first, second, tuple(Game(seed, Outcome(outcome)) for seed, outcome in games))

    @property
    def match(self) -> Match:
        return self.read(self.round, self.slot, self.first, self.second, self.games)


class NoChallenges(models.Model):
    """A player's block on challenges from one other player or, with no challenger, from everyone."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    challenger = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "challenger"], name="one_refusal_a_challenger")]


class ContestReport(Report):
    """A complaint about a contest's name, its taunt, or the names in it."""

    contest = models.ForeignKey(Contest, models.PROTECT, related_name="+")

    class Meta:
        constraints = [one_open_report("contest", "one_open_contest_report")]
